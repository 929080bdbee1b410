"""Writing classified items out."""
