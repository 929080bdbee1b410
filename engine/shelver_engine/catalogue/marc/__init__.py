"""MARC 21 and UNIMARC records: binary, MARCXML and mnemonic text."""
