"""Classes: their names, their tree, and the schemes that number them."""
