"""Giving the items whole call numbers."""
