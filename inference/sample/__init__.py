"""A sample science exam. Its answers are model-written and its scores model-labelled."""

from pathlib import Path

RUBRIC = Path(__file__).with_name("rubric.toml")
MARKED = Path(__file__).with_name("marked.csv")
ANSWERS = Path(__file__).with_name("answers.csv")
# The demos' encoder: small, and it reads Japanese.
ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def write_answer_sheet(path: Path) -> None:
    """The unmarked answers, as the workbook that a grader would be handed."""
    from inference.sheets.reader import read_table
    from inference.sheets.writer import write_table

    table = read_table(ANSWERS, "受験番号", ["解答"])
    write_table(path, table.header, zip(table.ids, table.texts("解答"), strict=True))
