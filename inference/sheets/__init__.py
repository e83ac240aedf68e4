"""Sheets as people really save them: one reader and one set of writers."""
