"""Keeping the camera's last minute, to find out why a throw was miscounted."""

from dicetable.panel.toolkit.loading import Loading
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.notice import Notice
from dicetable.referee.commands import SavedMinute, SaveLastMinute


def save_last_minute(panel: Panel) -> None:
    def show(_saved: SavedMinute) -> None:
        text = "The pictures and presses stay on the box, unless you download them with a phone."
        panel.home()
        panel.open(Notice(panel, "Saved", text))

    panel.open(Loading(panel, "Saving", panel.send(SaveLastMinute()).result, show))
