"""Shelver's window."""
