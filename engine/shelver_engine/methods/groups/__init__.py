"""Groups in a pile that has no classes: by sender where there are letterheads, else by topic."""
