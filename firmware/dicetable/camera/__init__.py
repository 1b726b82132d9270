"""The client and the protocol for the camera's process, which may hang or die."""
