"""The running program: the wiring, the loop, the settings and the platform."""
