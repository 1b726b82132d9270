from support.party import Party
from support.soak import Soak


def test_random_presses_throws_and_faults_leave_a_table_that_works(party):
    soak = Soak(party, seed=1)
    soak.run(1200)
    assert {"MainScreen", "FacesPrompt", "WrongCount", "MissedPrompt", "MainMenu"} <= set(
        soak.screens
    )


def test_a_seed_plays_the_same_evening_every_time(tmp_path):
    def evening(folder):
        with Party(tmp_path / folder) as party:
            soak = Soak(party, seed=2)
            soak.run(400)
            return party.view.published(), party.archive.all_time(), soak.screens

    assert evening("first") == evening("second")
