"""Findings as charts, tables, files and lines."""
