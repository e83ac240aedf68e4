"""The pages of an open exam."""
