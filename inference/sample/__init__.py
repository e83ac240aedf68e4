"""A sample science exam. Its answers are model-written and its scores model-labelled."""

from pathlib import Path

RUBRIC = Path(__file__).with_name("rubric.toml")
MARKED = Path(__file__).with_name("marked.csv")
ANSWERS = Path(__file__).with_name("answers.csv")
