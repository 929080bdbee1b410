"""Subject headings: what they are learnt from, suggesting them, and deciding them."""
