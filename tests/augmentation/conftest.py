from functools import partial
from itertools import permutations

import pytest

from tests.augmentation.phrasebook import (
    COOLS,
    DROPS,
    EXPANDS,
    PIVOTS,
    PRESSURE,
    WIND,
    write_m2m100,
    write_t5,
)
from tests.csv_rows import read_rows, write_rows
from training import augment, finetune
from training.augmentation.translator import Translator

RUBRIC = """
id_column = "番号"

[[questions]]
name = "問1"
column = "解答"
items = [{ name = "A", points = 2 }, { name = "字", points = 1, people_only = true }]
"""


@pytest.fixture(scope="session")
def m2m100(tmp_path_factory):
    return write_m2m100(tmp_path_factory.mktemp("translators") / "小さい m2m100")


@pytest.fixture(scope="session")
def t5(tmp_path_factory):
    return write_t5(tmp_path_factory.mktemp("translators") / "t5")


class Admin:
    """Has a sheet of 24 marked answers, a blank one and an unmarked one."""

    def __init__(self, folder, translator, encoder):
        self.folder, self.translator, self.encoder = folder, translator, encoder
        self.sheet, self.rubric = folder / "採点済み.csv", folder / "rubric.toml"
        self.out, self.model = folder / "拡張.csv", folder / "モデル"
        self.translating = ["--translator", translator, "--pivots", *PIVOTS]
        self.rubric.write_text(RUBRIC, encoding="utf-8")
        tails = [*permutations((EXPANDS, COOLS, DROPS), 2), *permutations((EXPANDS, COOLS, DROPS))]
        marked = [
            (first + "".join(tail), score)
            for tail in tails
            for first, score in ((PRESSURE, 2), (WIND, 0))
        ]
        self.write(
            self.sheet,
            [
                {"番号": f"{number:03}", "組": "=1組", "解答": answer, "A": score, "字": 1}
                for number, (answer, score) in enumerate([*marked, ("", 0), (COOLS, "")], 1)
            ],
        )

    def augment(self, *options):
        return self._run(augment, self.sheet, self.out, [*self.translating, *options])

    def finetune(self, sheet, *options):
        translating = self.translating if "--augment" in options else []
        return self._run(finetune, sheet, self.model, [*translating, *options])

    def _run(self, command, sheet, out, options):
        arguments = [sheet, "--rubric", self.rubric, "--encoder", self.encoder, "--out", out]
        return command.main(list(map(str, arguments + options)))

    def files(self):
        return {path.name for path in self.folder.iterdir()} - {self.sheet.name, self.rubric.name}

    read = staticmethod(read_rows)
    write = staticmethod(partial(write_rows, encoding="utf-8-sig"))


@pytest.fixture
def admin(tmp_path, m2m100, tiny_encoder):
    return Admin(tmp_path, m2m100, tiny_encoder)


@pytest.fixture
def translated(monkeypatch):
    """Every job that the real translator finishes, in order."""
    jobs, translate = [], Translator.translate

    def watched(self, wanted):
        for batch in translate(self, wanted):
            jobs.extend(batch)
            yield batch

    monkeypatch.setattr(Translator, "translate", watched)
    return jobs
