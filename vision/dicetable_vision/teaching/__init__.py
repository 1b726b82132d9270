"""Learning and storing sets of dice that the networks do not know."""
