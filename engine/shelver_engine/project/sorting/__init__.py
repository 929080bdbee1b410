"""Filing documents, and taking that back."""
