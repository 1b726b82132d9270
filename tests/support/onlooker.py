"""Takes a camera's events, as the table does."""

from queue import Empty, SimpleQueue

from dicetable.camera.events import CameraStatus
from dicetable_vision.reading import LIKELY, POSSIBLE

PATIENCE = 60


class Onlooker:
    def __init__(self):
        self._events = SimpleQueue()
        self.passed = []
        """Every event taken so far."""

    def __call__(self, event):
        self._events.put(event)

    def next(self, kind, where=lambda _: True):
        while True:
            try:
                event = self._events.get(timeout=PATIENCE)
            except Empty:
                raise AssertionError(f"No such {kind.__name__} in {self.passed[-5:]}") from None
            self.passed.append(event)
            if isinstance(event, kind) and where(event):
                return event

    def status(self, state):
        return self.next(CameraStatus, lambda status: status.state == state)

    def rest(self):
        return self.status("rest").rest

    def settled(self):
        """The rest that answers the latest request, whatever came before it."""
        statuses = [event for event in self.waiting() if isinstance(event, CameraStatus)]
        return statuses[-1].rest or self.rest()

    def waiting(self):
        """The events that have come and were not taken yet."""
        return [self._events.get() for _ in range(self._events.qsize())]


def arrivals(tray):
    return {how_it_came(arrival) for arrival in tray.arrivals}


def how_it_came(arrival):
    grades = {"thrown": LIKELY, "unclear": POSSIBLE, "placed": 0}
    return next((word for word, least in grades.items() if arrival.thrown > least), "found")
