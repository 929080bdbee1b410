"""The symbolic method: each class as an interval on each of a few axes."""
