"""Takes an eye's events, as the table does."""

from queue import Empty, SimpleQueue

from dicetable.camera.events import CameraStatus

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

    def sight(self, state):
        return self.next(CameraStatus, lambda sight: sight.state == state)

    def rest(self):
        return self.sight("rest").rest

    def settled(self):
        """The rest that answers the latest order, whatever came before it."""
        sights = [event for event in self.waiting() if isinstance(event, CameraStatus)]
        return sights[-1].rest or self.rest()

    def waiting(self):
        """The events that have come and were not taken yet."""
        return [self._events.get() for _ in range(self._events.qsize())]
