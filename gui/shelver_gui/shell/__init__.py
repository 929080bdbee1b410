"""The main window, which joins the features."""
