"""Items to classify: reading them, and keeping them on the project's list."""
