"""Waits for another thread without guessing how long it will take."""

import time


def eventually(condition, timeout=20):
    deadline = time.monotonic() + timeout
    while not condition():
        assert time.monotonic() < deadline, "It never came true"
        time.sleep(0.002)
