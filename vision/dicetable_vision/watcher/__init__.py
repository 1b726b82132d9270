"""Watches a tray: tells moving, covered and at rest apart, and knows which dice have moved."""

from dicetable_vision.watcher.watcher import Watcher as Watcher
from dicetable_vision.watcher.watcher import empty_rest as empty_rest
