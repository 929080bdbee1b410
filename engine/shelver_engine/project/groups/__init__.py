"""Proposing groups for items that have no class, and making classes of them."""
