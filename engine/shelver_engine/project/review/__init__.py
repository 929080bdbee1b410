"""What a person sees of the list, and decides about it."""
