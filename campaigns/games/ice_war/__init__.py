"""Ice War: a hidden raid over the polar ice on the oilfields of Alaska."""

PACKAGE = __name__
"""Where the data files are."""
