"""Building and checking the app to carry in."""
