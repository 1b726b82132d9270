"""Where the panel starts: the bottom screen, and what is shown at power-on."""

from functools import partial

from dicetable.panel.screens.aiming import AimingScreen
from dicetable.panel.screens.box import self_test
from dicetable.panel.screens.new_game import GameChoice, NextGame
from dicetable.panel.screens.night import close_night, end_night
from dicetable.panel.screens.play import MainScreen
from dicetable.panel.toolkit.menu import Picker, Row
from dicetable.panel.toolkit.navigation import Panel, Screen
from dicetable.panel.toolkit.notice import Confirm, Notice
from dicetable.referee.commands import AcknowledgeLoss, SetSwitch, Switch


def home(panel: Panel) -> Screen:
    game = panel.view.game
    return MainScreen(panel, game) if game else NextGame(panel)


def greet(panel: Panel, *, new_box: bool) -> None:
    """The screens of power-on. `new_box` offers the first-run tests, if they are still to do."""
    view = panel.view
    if view.night is not None:
        close = partial(end_night if view.in_play else close_night, panel)
        rows = [Row("Resume", panel.home), Row("Close it and show the tally", close)]
        panel.open(Picker(panel, "A night is open", rows))
    elif new_box and Switch.WALKED_THROUGH not in view.switches:
        _walk_through(panel)
    show_data_notice(panel)


def show_data_notice(panel: Panel) -> None:
    """Says what is wrong with the stored data, or was, if anything."""
    if (notice := panel.view.notice) is None:
        return
    if panel.view.loss:
        acknowledge = partial(panel.send, AcknowledgeLoss())
        panel.open(Confirm(panel, "Play was lost", notice, "Does everybody know?", act=acknowledge))
    else:
        panel.open(Notice(panel, "Stored data", notice))


def _walk_through(panel: Panel) -> None:
    """The first run: the display, the buttons, the camera, and on to the first game."""

    def finish() -> None:
        panel.send(SetSwitch(Switch.WALKED_THROUGH, on=True))
        panel.open(GameChoice(panel))

    self_test(panel, then=lambda: panel.open(AimingScreen(panel, then=finish)))
