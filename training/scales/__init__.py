"""Training and validating models that estimate questionnaire scores."""
