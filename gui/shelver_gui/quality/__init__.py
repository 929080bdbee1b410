"""The Quality page: how often Shelver is right, where it goes wrong, and what to do about it."""
