"""Recording what the table saw and was told, and replaying it. docs/recording.md has the format."""
