"""Rules: what a person simply knows about documents."""
