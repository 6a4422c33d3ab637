"""A view in words, menus and figures."""
