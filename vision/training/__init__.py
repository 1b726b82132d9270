"""Makes the two networks that dicetable_vision ships. Not installed on the device."""
