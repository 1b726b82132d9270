"""Tells which dice have moved between photos, where there is no movement to follow."""
