"""The shelf: where a book will stand, and the labels and lists that put it there."""
