"""Call number patterns, spine labels and shelf lists."""
