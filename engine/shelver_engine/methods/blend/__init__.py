"""The Blend: a weighted sum of several sources of evidence, tuned on held-out examples."""
