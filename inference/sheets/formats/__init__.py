"""Each file format, read into grids of displayed text."""
