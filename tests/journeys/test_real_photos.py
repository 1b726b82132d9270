"""Other people's photographs on the virtual tray."""

import json

from support.shared import shared_photos


def labels(folder):
    for listing in sorted(folder.rglob("labels.jsonl")):
        for line in listing.read_text().splitlines():
            label = json.loads(line)
            yield listing.parent / label["file"], label


def make_due(party, dice):
    """Gives Ann the turn and that many chips, without touching what the table has seen."""
    party.type(f"fix Ann {dice} 3 {6 - dice} pot 0")


def test_photos_of_pip_dice_move_the_right_chips(filmed):
    photos = labels(shared_photos("check/pips"))
    throws = [(photo, label["faces"]) for photo, label in photos if len(label["faces"]) <= 3]
    filmed.start("lcr", dice="pips")
    counted = 0
    for photo, faces in throws:
        make_due(filmed, len(faces))
        filmed.show(photo.read_bytes())
        filmed.press("ok")
        if filmed.moves[-1] == "fix":
            filmed.press("back")
            continue
        left, right, pot = (faces.count(face) for face in "123")
        held = len(faces) - left - right - pot
        assert filmed.chips == (held, 3 + left, 6 - len(faces) + right, pot), photo
        counted += 1
    assert counted >= 0.9 * len(throws) > 0


def test_only_the_dice_that_were_thrown_count_and_none_under_a_hand(filmed):
    filmed.start("lcr", dice="lcr")
    for photo, label in labels(shared_photos("sequence/lcr")):
        make_due(filmed, 3 if label.get("covered") else len(label["thrown"]) or 3)
        filmed.show(photo.read_bytes())
        filmed.press("ok")
        filmed.wait(5)
        if label.get("cocked") and filmed.moves[-1] == "fix":
            filmed.press("ok")
        thrown = [] if label.get("covered") else label["thrown"]
        assert sorted(filmed.moves[-1].split()) == (sorted(thrown) or ["fix"]), photo.name
