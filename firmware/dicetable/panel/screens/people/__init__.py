"""The screens that add, name and seat people."""
