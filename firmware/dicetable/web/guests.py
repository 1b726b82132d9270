"""The seats that guests have claimed on their own phones, each with a key of its own."""

import secrets

from dicetable.errors import DicetableError

_KEY_BYTES = 16


class GuestSeats:
    """Kept in memory: after a restart, a guest picks their seat again."""

    def __init__(self) -> None:
        self._keys: dict[int, str] = {}

    @property
    def claimed(self) -> list[int]:
        """The ids of the people whom a phone throws for."""
        return list(self._keys)

    def claim(self, person: int) -> str:
        """Returns a new key for that person's throws, unless a phone has one already."""
        if person in self._keys:
            raise DicetableError("Another phone has that seat. The host can free it.")
        self._keys[person] = secrets.token_urlsafe(_KEY_BYTES)
        return self._keys[person]

    def holder(self, key: str) -> int | None:
        """The person whose key this is."""
        offered = key.encode(errors="replace")
        for person, held in self._keys.items():
            if secrets.compare_digest(held.encode(), offered):
                return person
        return None

    def free(self, person: int) -> None:
        self._keys.pop(person, None)

    def free_all(self) -> None:
        self._keys.clear()
