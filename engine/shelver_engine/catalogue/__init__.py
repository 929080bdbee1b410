"""Catalogue files in and out: tables, MARC, RIS and BibTeX."""
