import sys

import pytest

from support.scratch_pi import ScratchPi

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The script needs GNU tools")

AWAY = "wifi:disconnected:"
JOINING = "wifi:connecting (getting IP configuration):Home"
HOME = "wifi:connected:Home"
CABLE = "ethernet:connected:Wired"
OWN = "wifi:connected:dicetable-hotspot"
TEN_MINUTES = 40


def orders(tmp_path, rounds, *, phones=False, known=("Home",)):
    """Plays a network state for each round. Gives what the script did, and in which round."""
    pi = ScratchPi(tmp_path)
    for number, state in enumerate(rounds, 1):
        pi.write(f"round-{number}", f"loopback:connected (externally):lo\n{state}\n")
    profiles = (f"802-11-wireless:{name}\n" for name in ("dicetable-hotspot", *known))
    pi.write("profiles", "".join(profiles))
    pi.write("now", "0\n")
    now = 'read -r n < "$ROOT/now"'
    pi.stand_in("sleep", f'{now}; echo $((n + 1)) > "$ROOT/now"; [ $n -lt {len(rounds)} ]')
    pi.stand_in("iw", "echo Station 02:00:00:00:00:01" if phones else "")
    pi.stand_in(
        "nmcli",
        f'{now}; case "$*" in *status) cat "$ROOT/round-$n";; *show) cat "$ROOT/profiles";; '
        '*list) echo "scan $n";; *) echo "$2 $n";; esac',
    )
    return pi.run("hotspot.sh").stdout.splitlines()


def test_it_comes_up_once_no_known_network_has_answered(tmp_path):
    assert orders(tmp_path, [AWAY, JOINING, AWAY, AWAY, OWN]) == ["up 4"]
    assert (tmp_path / "root/scan").read_text() == "scan 4\n"


def test_it_comes_straight_back_if_it_is_lost_as_soon_as_it_is_up(tmp_path):
    assert orders(tmp_path, [AWAY] * 4) == ["up 2", "up 4"]


def test_it_leaves_a_working_network_alone_even_through_a_blip(tmp_path):
    assert orders(tmp_path, [HOME, AWAY, HOME, f"{AWAY}\n{CABLE}", f"{AWAY}\n{CABLE}"]) == []


def test_unused_it_steps_aside_for_a_known_network_and_returns(tmp_path):
    assert orders(tmp_path, [*[OWN] * TEN_MINUTES, AWAY, AWAY]) == ["down 40", "up 42"]


@pytest.mark.parametrize("reason", [{"phones": True}, {"known": ()}])
def test_it_stays_while_it_is_used_or_is_the_only_network(tmp_path, reason):
    assert orders(tmp_path, [OWN] * (TEN_MINUTES + 1), **reason) == []


@pytest.mark.parametrize(("rounds", "listed"), [([OWN], 1), ([OWN, HOME], 0)])
def test_it_lists_the_phones_for_the_table_while_it_is_up(tmp_path, rounds, listed):
    orders(tmp_path, rounds, phones=True)
    assert (tmp_path / "root/stations").read_text().count("Station ") == listed
