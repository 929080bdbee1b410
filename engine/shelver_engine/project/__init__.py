"""The use cases. `Project` joins them, and each works on the store."""
