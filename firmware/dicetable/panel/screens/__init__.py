"""The screens. Each shows the view and sends commands."""
