"""From examples to a classifier, and from that to suggestions."""
