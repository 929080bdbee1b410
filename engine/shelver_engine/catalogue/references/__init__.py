"""The files of reference managers."""
