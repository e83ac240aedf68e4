"""The `marutsuke` command line."""
