"""`make bench`: each figure beside its yardstick, in one run. `ONLY=pictures` picks a part."""
