from unittest.mock import Mock

import pytest
from luma.oled import device as lumas

from dicetable_hardware.drivers import DRIVERS
from support.fake_buses import noise


def sent_by(driver, quarter_turns):
    wire = Mock()
    oled = driver(wire, rotate=quarter_turns)
    oled.persist = True
    oled.display(noise(1))
    return wire.mock_calls


@pytest.mark.filterwarnings("ignore:.*getdata.*:DeprecationWarning")
@pytest.mark.parametrize("name", DRIVERS)
@pytest.mark.parametrize("quarter_turns", [0, 2])
def test_the_wire_carries_just_what_lumas_own_driver_sends(name, quarter_turns):
    ours = sent_by(DRIVERS[name], quarter_turns)
    assert ours == sent_by(getattr(lumas, name), quarter_turns)
    assert sum(len(call.args[0]) for call in ours if call[0] == "data") == 2 * 1024
