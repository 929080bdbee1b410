"""The `shelver-cli` program."""
