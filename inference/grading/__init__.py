"""From an answer to a suggested mark, and who settles it."""
