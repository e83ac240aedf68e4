"""Everything that works without torch or Qt."""
