"""The project file and the operations on it."""
