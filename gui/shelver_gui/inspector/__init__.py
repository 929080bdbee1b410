"""The Inspector: why an item got its suggestion."""
