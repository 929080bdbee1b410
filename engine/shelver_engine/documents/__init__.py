"""Finds documents in folders and turns each into text."""
