"""The program that runs the table. What it offers to others is its command and its routes."""

__all__: list[str] = []
