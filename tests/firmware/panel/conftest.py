import pytest

from dicetable.panel.toolkit import canvas


@pytest.fixture
def drawn(party, monkeypatch):
    """Gives each text on the display as it is drawn, where `party.screen` has it uncut."""
    texts, shorten = [], canvas.shorten

    def noting(*arguments):
        texts.append(shorten(*arguments))
        return texts[-1]

    def drawn():
        texts.clear()
        party.panel.frame()
        return list(texts)

    monkeypatch.setattr(canvas, "shorten", noting)
    return drawn
