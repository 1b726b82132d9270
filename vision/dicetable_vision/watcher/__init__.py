"""Watches a tray: tells moving, covered and at rest apart, and knows which dice have moved."""

from dicetable_vision.watcher.watcher import Watcher, empty_rest

__all__ = ["Watcher", "empty_rest"]
