"""Icons, stop words and samples."""
