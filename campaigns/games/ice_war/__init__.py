"""Ice War: a hidden raid over the polar ice on the oilfields of Alaska."""
