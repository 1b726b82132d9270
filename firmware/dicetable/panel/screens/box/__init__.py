"""The screens about the box itself: its tests, camera, settings, phones and power."""
