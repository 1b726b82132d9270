from support.soak import Soak


def test_random_presses_throws_and_faults_leave_a_table_that_works(party):
    soak = Soak(party, seed=1)
    soak.run(2000)
    assert {"Turn", "Unsure", "WrongCount", "Missed", "MainMenu"} <= set(soak.screens)
