"""Filing documents into folders, by hand or from a watched inbox."""
