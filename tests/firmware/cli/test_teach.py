import pytest
from click.testing import CliRunner

from dicetable.cli import main, teach
from dicetable_vision.teaching.store import StoredSet, write_set
from support.tray_pictures import jpeg, laid

# Pip dice stand in for a set that the reader has not met.
FOLDERS = {"Left": "4", "centre": "5", "r": "6", "Dots": "1"}


@pytest.fixture
def dicetable(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DICETABLE_DATA", "data")
    for folder, face in FOLDERS.items():
        (tmp_path / "photos" / folder).mkdir(parents=True)
        (tmp_path / "photos" / folder / "IMG_1.JPG").write_bytes(jpeg(laid(f"{face} " * 3)))
    (tmp_path / "photos" / "Left" / ".DS_Store").touch()
    return lambda call, typed=None: CliRunner().invoke(
        main, call.split(), typed, catch_exceptions=False
    )


def test_taught_dice_are_read_by_name(dicetable, tmp_path):
    result = dicetable("teach bone --like lcr photos")
    assert result.output == "Learnt bone: L (3), C (3), R (3), dot (3). Use it with --dice bone.\n"
    (tmp_path / "throw.jpg").write_bytes(jpeg(laid("6 1 4", angle=50)))
    assert dicetable("read --dice Bone throw.jpg").output == "throw.jpg: R dot L\n"


@pytest.fixture
def bone(tmp_path):
    write_set(tmp_path / "data", StoredSet("bone", "pips", {"1": [b"png"]}))


@pytest.mark.parametrize(
    ("flag", "typed", "sets"),
    [
        ("", None, ["bone (like lcr)", "bone old (like pips)"]),
        ("--replace", None, ["bone (like lcr)"]),
        ("", "n\n", ["bone (like lcr)"]),
    ],
    ids=["script", "told to", "asked"],
)
def test_no_set_is_lost_unasked(dicetable, bone, monkeypatch, flag, typed, sets):
    monkeypatch.setattr(teach, "_at_a_terminal", lambda: typed is not None)
    assert dicetable(f"teach bone --like lcr photos {flag}", typed).exit_code == 0
    assert sorted(dicetable("dice list").stdout.splitlines()) == sets


def test_sets_are_listed_renamed_and_removed(dicetable, bone):
    assert dicetable("dice rename bone ivory").output == "Renamed bone to ivory.\n"
    assert dicetable("dice list --json").output == '{"name": "ivory", "like": "pips"}\n'
    gone = dicetable("dice remove bone")
    assert (gone.exit_code, "no dice are called 'bone'" in gone.stderr) == (1, True)
    assert dicetable("dice remove Ivory").output == "Removed ivory.\n"
    assert dicetable("dice list").stdout == ""


def test_it_says_which_faces_look_alike_and_which_photos_were_left_out(dicetable, tmp_path):
    (tmp_path / "photos/r/IMG_1.JPG").write_bytes((tmp_path / "photos/Left/IMG_1.JPG").read_bytes())
    (tmp_path / "photos/r/broken.jpg").write_text("oops")
    result = dicetable("teach bone --like lcr photos")
    assert "L and R look alike" in result.stdout
    assert "broken.jpg: not a picture" in result.stderr
    assert result.exit_code == 1


@pytest.mark.parametrize(
    ("call", "status", "cause"),
    [
        ("teach bone --like pips photos", 1, "Dots is not a face of pips dice"),
        ("teach bone --like lcr photos/r", 1, "give each face a folder: L, C, R, dot, wild"),
        ("teach bone --like lcr nowhere", 1, "cannot list nowhere"),
        ("teach ../bone --like lcr photos", 2, "cannot be called"),
        ("teach poker --like lcr photos", 2, "built-in"),
    ],
)
def test_a_refusal_stores_nothing(dicetable, tmp_path, call, status, cause):
    result = dicetable(call)
    assert (result.exit_code, cause in result.stderr) == (status, True)
    assert not (tmp_path / "data").exists()


def test_a_set_that_is_lost_before_any_backup_comes_back(dicetable, tmp_path):
    dicetable("teach bone --like lcr photos")
    taught = (tmp_path / "data/dice/bone.zip").read_bytes()
    (tmp_path / "data/dice/bone.zip").unlink()
    started = dicetable("play lcr --players Ann,Bob,Cy --dice bone", "")
    assert (started.exit_code, "put back" in started.stderr) == (0, True)
    assert (tmp_path / "data/dice/bone.zip").read_bytes() == taught


def test_renamed_dice_are_still_the_dice_of_the_game_that_is_played_again(dicetable, bone):
    dicetable("play lcr --players Ann,Bob,Cy --dice bone", "333\n333\n")
    dicetable("dice rename bone ivory")
    dicetable("dice rename ivory horn")
    assert dicetable("play", "again\n").exit_code == 0
    assert "horn dice" in dicetable("play", "").stdout
    assert dicetable("dice list").stdout == "horn (like pips)\n"
