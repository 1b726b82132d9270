"""What runs inside the camera's process: capture, the watcher and the reader."""
