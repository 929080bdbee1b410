"""Text recognition in scans and pictures. For workers only."""
