"""The camera, the watcher and the reader, in a child process that may hang or die."""

__all__: list[str] = []
