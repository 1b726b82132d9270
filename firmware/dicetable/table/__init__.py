"""The event loop that owns the state, and what a reading means for the turn."""

__all__: list[str] = []
