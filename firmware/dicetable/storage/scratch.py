"""A store that keeps nothing, for a replay."""

from pathlib import Path

from dicetable.model.events import Event, Night
from dicetable.model.state import State
from dicetable.storage.store import Store


class ScratchStore(Store):
    """Begins at `state`, whatever is in the folder, and never writes a journal or a backup."""

    def __init__(self, data: Path, state: State) -> None:
        super().__init__(data)
        self._state = state

    def load(self) -> State:
        return self._state

    def commit(
        self, before: State, after: State, event: Event | None, earlier: Night | None = None
    ) -> None:
        self._state = after

    def back_up(self, *, always: bool = False) -> None:
        pass
