"""WF-ICF: word frequency times inverse class frequency."""
