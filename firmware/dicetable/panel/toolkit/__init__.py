"""What screens are made of: the canvas, menus and navigation."""
