"""What a night is, as values: its events, people and money, and the view of it."""
