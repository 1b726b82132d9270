import click
import pytest

from dicetable.cli import main
from support.released import INTERFACES


@pytest.mark.parametrize(("name", "flags"), INTERFACES["flags"].items())
def test_every_command_keeps_the_flags_of_the_first_release(name, flags):
    command = main.get_command(click.Context(main), name)
    assert set(flags) <= {flag for option in command.params for flag in option.opts}
