"""The encoder with its heads: loading, one training loop and one export."""
