import pytest
from click.testing import CliRunner

from dicetable.cli import main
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
    return lambda call: CliRunner().invoke(main, call.split(), catch_exceptions=False)


def test_taught_dice_are_read_by_name(dicetable, tmp_path):
    result = dicetable("teach bone --like lcr photos")
    assert result.output == "Learnt bone: L (3), C (3), R (3), dot (3). Use it with --dice bone.\n"
    (tmp_path / "throw.jpg").write_bytes(jpeg(laid("6 1 4", angle=50)))
    assert dicetable("read --dice Bone throw.jpg").output == "throw.jpg: R dot L\n"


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
