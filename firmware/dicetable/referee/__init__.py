"""The application: takes commands and camera events, and decides what each does."""
