"""Buttons, display, buzzer and cameras of a Raspberry Pi. Knows no game and no dice.

Nothing is imported here, so that the display can light before OpenCV has loaded.
"""

__all__: list[str] = []
