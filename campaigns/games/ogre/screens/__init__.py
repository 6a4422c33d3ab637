"""A view as menus and in words."""
