"""Writing the list out, as records or as a table."""
