"""Whole call numbers: their parts, their order, and the making of a new one."""
