"""What a project learns from: its corpora, classes and examples."""
