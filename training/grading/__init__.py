"""Training a model that grades rubric items."""
