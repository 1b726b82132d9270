"""Reads the nights, from any thread or process, while the table runs or not."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Self

from msgspec import Struct

from dicetable.model.errors import RefusedError
from dicetable.model.events import Night
from dicetable.model.people import People
from dicetable.reports import all_time
from dicetable.reports.all_time import AllTime, Groups, NightSummary
from dicetable.reports.awards import Award, awards_of
from dicetable.reports.fairness import Fairness, fairness_of
from dicetable.reports.finale import Finale, finale_of
from dicetable.reports.highlights import Highlights, highlights_of
from dicetable.reports.tally import Tally, tally_of
from dicetable.storage import backups, drafts, journal, pictures, restore
from dicetable.storage.journal import Journal
from dicetable.storage.restore import RestorePreview, Staged


class NightReport(Struct, frozen=True):
    """All there is to say about a night, as of one moment."""

    tally: Tally
    highlights: Highlights
    fairness: Fairness
    awards: tuple[Award, ...]
    finale: Finale

    @classmethod
    def of(cls, night: Night, people: People, season: AllTime, banker: str | None = None) -> Self:
        tally = tally_of(night, people, banker)
        awards = awards_of(night, people, tally)
        finale = finale_of(tally, awards, season)
        return cls(tally, highlights_of(night, people), fairness_of(night), awards, finale)

    def as_json(self) -> dict[str, object]:
        extras = {"story": self.highlights.as_json(), "fairness": self.fairness.as_json()}
        return self.tally.as_json() | extras | {"awards": [one.as_json() for one in self.awards]}


class Archive:
    """Changes no night, and holds nothing open.

    `night=None` is the open night, or else the last.
    """

    MAX_BACKUP_BYTES = restore.MAX_BYTES

    def __init__(self, data: Path) -> None:
        self._data = data

    def nights(self) -> tuple[NightSummary, ...]:
        """Lists the nights, newest first."""
        with self._reading() as found:
            return all_time.nights(found)

    def all_time(self, group: str | None = None, year: int | None = None) -> AllTime:
        with self._reading() as found:
            return all_time.all_time(found, group, year)

    def season(self, night: Night) -> AllTime:
        """Gives the table of a night's group in its year, or of all time if it has no group."""
        return self.all_time(night.group, night.year) if night.group else self.all_time()

    def groups(self, night: int | None = None) -> Groups:
        with self._reading() as found:
            return all_time.groups(found, night)

    def loss(self) -> str | None:
        """Says what a damaged card has lost, until somebody acknowledges it."""
        with self._reading() as found:
            return found.facts.state(None).loss

    def night(self, number: int | None = None) -> Night:
        return self._night(number)[0]

    def have_played_together(self, one: int, other: int) -> bool:
        """Says whether two people have ever finished the same game."""
        with self._reading() as found:
            people = found.people()

            def both(ids: Iterable[int]) -> bool:
                return {one, other} <= {people.merged.get(person, person) for person in ids}

            return any(
                game.result and both(game.people)
                for record in found.nights()
                if both(total.person for total in record.totals if total.games)
                for game in found.night(record.night.id).records
            )

    def tally(self, night: int | None = None, *, banker: str | None = None) -> Tally:
        return tally_of(*self._night(night), banker)

    def highlights(self, night: int | None = None) -> Highlights:
        return highlights_of(*self._night(night))

    def fairness(self, night: int | None = None) -> Fairness:
        return fairness_of(self.night(night))

    def report(self, night: int | None = None, *, banker: str | None = None) -> NightReport:
        found, people = self._night(night)
        return NightReport.of(found, people, self.season(found), banker)

    def finale(self, night: int | None = None) -> Finale:
        found, people = self._night(night)
        tally = tally_of(found, people)
        return finale_of(tally, awards_of(found, people, tally), self.season(found))

    def picture(self, entry_id: int) -> bytes | None:
        """Gives the JPEG behind a reading, while it is among the latest."""
        try:
            return pictures.picture_path(self._data, entry_id).read_bytes()
        except OSError:
            return None

    def misreads_zip(self) -> bytes:
        return pictures.misreads_zip(self._data)

    def back_up(self, target: Path) -> None:
        """Writes the whole box to `target`: nights, people, preferences and taught dice."""
        backups.save(self._data, target)

    def preview(self, backup: Path) -> RestorePreview:
        """Says what restoring `backup` would bring and replace. It is slow: it checks it all."""
        return restore.preview(self._data, backup)

    def staged(self, backup: Path) -> AbstractContextManager[Staged]:
        """Makes `backup` ready for `Scorekeeper.restore`. Entering and leaving are both slow."""
        return restore.staged(self._data, backup)

    def scratch_file(self) -> AbstractContextManager[Path]:
        """Gives a place for a backup on its way in or out. It is removed afterwards."""
        return drafts.scratch_file(self._data)

    def _reading(self) -> AbstractContextManager[Journal]:
        return journal.reading_live(self._data)

    def _night(self, number: int | None) -> tuple[Night, People]:
        """Reads a night. Before the first one, it gives an empty night numbered 0."""
        with self._reading() as found:
            last = found.last_night
            if number is None and not last:
                return Night(found.state().currency, "", closed=True, id=0), found.people()
            if number is not None and not 1 <= number <= last:
                known = f"The nights are 1 to {last}." if last else "None has been played yet."
                raise RefusedError(f"There is no night {number}. {known}")
            return found.night(number or last), found.people()
