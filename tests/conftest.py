import pytest


@pytest.fixture
def party(tmp_path):
    from support.party import Party

    with Party(tmp_path / "data") as party:
        party.panel.home()
        party.rest()
        yield party


@pytest.fixture
def filmed(tmp_path):
    from support.party import FilmedParty

    with FilmedParty(tmp_path / "data") as party:
        yield party
