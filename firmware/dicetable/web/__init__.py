"""The phone page, the virtual table and the JSON routes."""
