"""Model folders, and running the encoders in them."""
