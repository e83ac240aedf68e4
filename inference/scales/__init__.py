"""Estimating questionnaire scores, such as self-compassion, from free text."""
