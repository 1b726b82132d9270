import shutil

import pytest

from boot.box import Box
from boot.share import CACHE, base_image, fill_share, missing_packages

RUN = CACHE / "last-run"


@pytest.fixture(scope="session")
def new_box():
    """Makes a box with a freshly written card. Its disk and log stay in build/boot/last-run."""
    if missing := missing_packages():
        pytest.exit(f"First run: sudo apt install {' '.join(missing)}", returncode=1)
    image = base_image()
    shutil.rmtree(RUN, ignore_errors=True)
    share = fill_share(RUN / "share")
    return lambda name: Box(image, share, RUN / name)
