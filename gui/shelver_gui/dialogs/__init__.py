"""Dialogs about a project that several features open."""
