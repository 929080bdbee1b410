"""From text in any script to terms and their counts."""
