"""The page that estimates questionnaire scores."""
