import errno
import json
import os
import zipfile

import numpy as np
import pytest

from dicetable_vision.reading import VisionError
from dicetable_vision.teaching.dice_sets import load_dice, save_dice
from dicetable_vision.teaching.store import (
    DiceNameTakenError,
    UnknownDiceError,
    check_name,
    is_taken,
    name_for_old_set,
    remove_set,
    rename_set,
    taught_sets,
    unused_name,
)


def crops(seed=0, faces=("L", "C", "R", "dot")):
    rng = np.random.default_rng(seed)
    return {face: list(rng.integers(0, 256, (2, 24, 24, 3), np.uint8)) for face in faces}


def plant(data, name, manifest):
    (data / "dice").mkdir(exist_ok=True)
    with zipfile.ZipFile(data / "dice" / f"{name}.zip", "w") as archive:
        archive.writestr("set.json", json.dumps(manifest))
        archive.writestr("L/0.png", b"not a picture")
    return data / "dice" / f"{name}.zip"


def test_a_set_comes_back_exactly_under_its_name_in_any_case(tmp_path):
    save_dice(tmp_path, " Zoë's  dice", "lcr", crops())
    assert taught_sets(tmp_path) == {"Zoë's dice": "lcr"}
    taught = load_dice(tmp_path, "ZOË'S DICE")
    assert (taught.name, taught.like) == ("Zoë's dice", "lcr")
    assert all(np.array_equal(taught.crops[face], shown) for face, shown in crops().items())


def test_teaching_again_replaces_the_set_only_when_told_to(tmp_path):
    save_dice(tmp_path, "Wooden", "lcr", crops(0))
    with pytest.raises(DiceNameTakenError, match="'Wooden'"):
        save_dice(tmp_path, "wooden", "lcr", crops(1))
    assert np.array_equal(load_dice(tmp_path, "wooden").crops["L"], crops(0)["L"])
    save_dice(tmp_path, "wooden", "lcr", crops(1), replace=True)
    assert [path.name for path in (tmp_path / "dice").iterdir()] == ["Wooden.zip"]
    assert np.array_equal(load_dice(tmp_path, "wooden").crops["L"], crops(1)["L"])


def test_the_old_set_can_be_kept_beside_the_new(tmp_path):
    name = "x" * 24
    for seed in range(3):
        save_dice(tmp_path, name, "lcr", crops(seed), keep_old_as=name_for_old_set(tmp_path, name))
    for seed, kept in enumerate(["x" * 20 + " old", "x" * 18 + " old 2", name]):
        assert np.array_equal(load_dice(tmp_path, kept).crops["L"], crops(seed)["L"])


def test_an_unused_name_is_offered(tmp_path):
    assert unused_name(tmp_path, "My dice") == "My dice"
    save_dice(tmp_path, "my dice", "lcr", crops())
    assert unused_name(tmp_path, "My dice") == "My dice 2"


@pytest.mark.parametrize("name", ["Dad\u2019s dice", "Mum & Dad (red)", "St. Ives", "पासा"])
def test_names_as_people_type_them_are_taken(name, tmp_path):
    save_dice(tmp_path, name, "lcr", crops())
    assert taught_sets(tmp_path) == {name: "lcr"}
    assert is_taken(tmp_path, name.replace("\u2019", "'"))


def test_a_set_is_renamed_but_never_onto_another(tmp_path):
    for seed, name in enumerate(("red", "blue")):
        save_dice(tmp_path, name, "lcr", crops(seed))
    with pytest.raises(DiceNameTakenError):
        rename_set(tmp_path, "red", "Blue")
    assert rename_set(tmp_path, "red", "Red") == "Red"
    assert rename_set(tmp_path, "RED", " Ruby ") == "Ruby"
    assert taught_sets(tmp_path) == {"Ruby": "lcr", "blue": "lcr"}
    assert np.array_equal(load_dice(tmp_path, "ruby").crops["L"], crops(0)["L"])


def test_a_removed_set_is_marked_as_gone_on_purpose_until_it_is_taught_again(tmp_path):
    save_dice(tmp_path, "red", "lcr", crops())
    assert remove_set(tmp_path, "Red") == "red"
    assert [path.name for path in (tmp_path / "dice").iterdir()] == ["red.zip.removed"]
    with pytest.raises(UnknownDiceError):
        remove_set(tmp_path, "red")
    save_dice(tmp_path, "red", "lcr", crops())
    assert [path.name for path in (tmp_path / "dice").iterdir()] == ["red.zip"]


@pytest.mark.parametrize("name", ["", " ", "../up", "a/b", ".hidden", "-x", "x" * 25, "a\0", "LCR"])
def test_a_name_that_could_mislead_is_refused(name):
    with pytest.raises(VisionError, match=r"cannot be called|built-in"):
        check_name(name)


def test_every_face_but_the_wild_one_must_be_shown(tmp_path):
    with pytest.raises(VisionError, match="no example of R, dot: "):
        save_dice(tmp_path, "wooden", "lcr", crops(faces=("L", "C")))
    assert taught_sets(tmp_path) == {}


def test_an_unknown_name_lists_the_known_ones(tmp_path):
    save_dice(tmp_path, "wooden", "lcr", crops())
    with pytest.raises(VisionError, match="pips, lcr, poker, wooden"):
        load_dice(tmp_path, "woden")


def test_a_full_disk_leaves_the_old_set(tmp_path, monkeypatch):
    save_dice(tmp_path, "wooden", "lcr", crops(0))

    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(VisionError, match="No space left"):
        save_dice(tmp_path, "wooden", "lcr", crops(1), replace=True)
    assert np.array_equal(load_dice(tmp_path, "wooden").crops["L"], crops(0)["L"])
    assert len(list((tmp_path / "dice").iterdir())) == 1


def test_a_newer_set_is_refused_and_never_overwritten(tmp_path):
    path = plant(tmp_path, "future", {"format": 2})
    before = path.read_bytes()
    with pytest.raises(VisionError, match="newer dicetable"):
        load_dice(tmp_path, "future")
    with pytest.raises(VisionError, match="newer dicetable"):
        save_dice(tmp_path, "future", "lcr", crops(), replace=True)
    assert (path.read_bytes(), taught_sets(tmp_path)) == (before, {})


@pytest.mark.parametrize(
    "manifest",
    [
        [],
        {"format": "1"},
        {"format": 1, "like": "runes", "examples": {"L": ["L/0.png"]}},
        {"format": 1, "like": "pips", "examples": {"L": ["L/0.png"]}},
        {"format": 1, "like": "lcr", "examples": {"L": ["L/9.png"]}},
        {"format": 1, "like": "lcr", "examples": {"L": ["L/0.png"]}},
    ],
)
def test_a_damaged_set_is_refused_and_can_be_taught_again(manifest, tmp_path):
    plant(tmp_path, "wooden", manifest)
    with pytest.raises(VisionError, match="damaged"):
        load_dice(tmp_path, "wooden")
    save_dice(tmp_path, "wooden", "lcr", crops(), replace=True)
    assert load_dice(tmp_path, "wooden").like == "lcr"


def test_a_set_cut_short_does_not_hide_the_others(tmp_path):
    for name in ("cut", "whole"):
        save_dice(tmp_path, name, "lcr", crops())
    os.truncate(tmp_path / "dice" / "cut.zip", 3000)
    assert taught_sets(tmp_path) == {"whole": "lcr"}
