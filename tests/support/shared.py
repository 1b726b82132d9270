"""Other people's photos, which lie beside the checkout and are not part of the project."""

from pathlib import Path

import pytest

PHOTOS = Path(__file__).resolve().parents[3] / "shared" / "photos"


def shared_photos(folder):
    if not (PHOTOS / folder).is_dir():
        pytest.skip(f"needs the photos in ../shared/photos/{folder}, which are not distributed")
    return PHOTOS / folder
