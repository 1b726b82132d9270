"""The rules. Pure: a position and a move give the next position, with no I/O, clock or chance."""
