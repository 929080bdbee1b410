"""Moving and copying files into class folders, so that each step can be taken back."""
