"""Workbooks, read cell by cell as a spreadsheet shows them."""
