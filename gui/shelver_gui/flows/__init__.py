"""Tasks of several steps: each asks what it must, runs engine jobs, and reports."""
