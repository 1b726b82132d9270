"""The camera, the watcher and the reader, in a child process that may hang or die."""

from dicetable.eye.handle import Eye
from dicetable.eye.messages import EyeEvent, Preview, Sight, Taught

__all__ = ["Eye", "EyeEvent", "Preview", "Sight", "Taught"]
