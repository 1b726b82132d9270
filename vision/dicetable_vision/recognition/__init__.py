"""The two networks, and how their output becomes dice."""
