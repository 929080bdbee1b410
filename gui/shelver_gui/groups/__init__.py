"""Proposed groups, and the dialog that makes classes of them."""
