"""Metrics and intervals, shared by training, grading and reports."""
