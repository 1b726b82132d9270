"""Follows the dice in a tray, and tells those that were thrown from those that were moved."""

from dicetable_vision.watcher.stills.watcher import StillWatcher as StillWatcher
from dicetable_vision.watcher.watcher import Watcher as Watcher
