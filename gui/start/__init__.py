"""Getting in: the start page, and setting up a new exam."""
