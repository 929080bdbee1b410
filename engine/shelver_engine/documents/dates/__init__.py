"""A document's own date."""
