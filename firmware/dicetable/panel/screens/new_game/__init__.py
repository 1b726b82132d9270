"""The screens that set a game up."""
