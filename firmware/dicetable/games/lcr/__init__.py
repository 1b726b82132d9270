"""LCR: pass chips left, right and to the centre until one player holds any."""
