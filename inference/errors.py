"""Failures that a user can mend."""

from inference.language import localized


class UserError(Exception):
    """Names the cause, the place and the remedy. What a grader can meet is also in Japanese."""

    def __init__(self, english: str, japanese: str | None = None) -> None:
        super().__init__(localized(english, japanese or english))


class Cancelled(Exception):
    """Raised by a progress callback to stop the work that called it."""
