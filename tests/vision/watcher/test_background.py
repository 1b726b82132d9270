import numpy as np
import pytest

from dicetable_vision.watcher.background import Background
from dicetable_vision.watcher.movement import STEP, grey_logs

WOOD, RIM, SKIN = (84, 128, 170), (40, 50, 60), (100, 130, 165)
FLOOR = slice(15, 85), slice(15, 105)


@pytest.mark.parametrize(("top", "found"), [(0, True), (30, False)])
def test_a_faint_tinge_is_a_thing_only_if_it_reaches_in_over_the_rim(top, found):
    tray = np.full((100, 120, 3), WOOD, np.uint8)
    tray[:10] = RIM
    view = tray.copy()
    view[top:70, 50:70] = SKIN
    things, _ = Background(tray, FLOOR).compare(view, grey_logs(view), STEP)
    assert things[35:65, 55:65].mean() == found
