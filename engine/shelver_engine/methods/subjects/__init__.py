"""Subject headings: shortlist some for a text, then rank them."""
