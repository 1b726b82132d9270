"""Making a large journal quickly, for benchmarks. Playing it would take half a million syncs."""

from pathlib import Path

from dicetable.storage import journal, layout, writer
from dicetable.structs import replace


def repeat_first_night(data: Path, nights: int) -> int:
    """Turns a journal of one closed night into one of `nights`. Returns the moves it then holds."""
    with writer.drafting(data / layout.JOURNAL) as db:
        contents = journal.Journal(db).contents
        first, span = contents.night(1), contents.head.revision
        bodies = {}
        for number in range(2, nights + 1):
            shift = span * (number - 1)
            db.execute(
                "INSERT INTO rows SELECT id + ?, kind, body, crc FROM rows WHERE id <= ?",
                (shift, span),
            )
            night = replace(first.night, id=number)
            record = replace(first, night=night, first=first.first + shift, last=span + shift)
            bodies[record.key] = record.encoded()
        head = replace(contents.head, revision=span * nights, nights=nights)
        writer.put_records(db, contents.rewriting(head, bodies, contents.serial * nights))
        return int(db.execute("SELECT count(*) FROM rows WHERE kind = 'move'").fetchone()[0])
