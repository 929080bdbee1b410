"""The Blend with the built-in topics of a scheme, which suggest numbers that have no example."""
