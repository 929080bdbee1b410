"""The project file: every line of SQL, the schema and its migrations."""
