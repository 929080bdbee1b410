"""How good the classifier is on the user's own examples, and what would make it better."""
