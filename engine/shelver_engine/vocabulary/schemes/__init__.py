"""Class numbers. They are strings: cut, never rounded."""
