"""What the four buttons mean on each screen, and each screen as a 128x64 picture."""

__all__: list[str] = []
