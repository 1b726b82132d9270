"""The screens about the night as a whole: tallies, cashing out, closing it."""
