"""The measurements behind `dicetable bench`: a module for each part, with a `measure` function."""

__all__: list[str] = []
