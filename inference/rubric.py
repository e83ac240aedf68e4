"""The rubric: questions, their items, and the rules on an answer's form."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError
from pydantic import model_validator as validator

from inference.errors import UserError
from inference.language import localized

RUBRIC_FORMAT = 1

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class _Section(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True
    )


class Item(_Section):
    name: Name
    points: float = Field(gt=0, le=1000)
    scores: tuple[float, ...] = ()
    criterion: str = ""
    column: Name | None = None
    second_rater: Name | None = None
    requires: Name | None = None
    deduction: bool = False
    people_only: bool = False

    @property
    def levels(self) -> tuple[float, ...]:
        """The scores offered to a grader, lowest first."""
        return tuple(sorted({*map(float, self.scores or range(int(self.points) + 1)), self.points}))

    def allows(self, score: float) -> bool:
        return score in self.scores if self.scores else 0 <= score <= self.points

    @validator(mode="after")
    def _scores_span_the_points(self) -> Self:
        if self.scores and (min(self.scores), max(self.scores)) != (0, self.points):
            raise ValueError(
                localized(
                    f"the scores of item {self.name} must run from 0 to {self.points:g}",
                    f"項目「{self.name}」の得点は 0 から {self.points:g} までにしてください",
                )
            )
        return self


class Question(_Section):
    name: Name
    column: Name
    items: tuple[Item, ...] = Field(min_length=1)
    prompt: str = ""
    model_answer: str = ""
    min_length: int | None = Field(None, gt=0)
    max_length: int | None = Field(None, gt=0)
    # Taken off an answer outside the limits; with none, such an answer gets 0.
    length_deduction: float | None = Field(None, ge=0)
    count_punctuation: bool = True
    endings: tuple[Name, ...] = ()
    ending_deduction: float = Field(1, ge=0)

    @property
    def modelled_items(self) -> tuple[Item, ...]:
        return tuple(item for item in self.items if not item.people_only)

    def item(self, name: str) -> Item:
        return {item.name: item for item in self.items}[name]

    @validator(mode="after")
    def _rules_agree(self) -> Self:
        _refuse_repeats(item.name for item in self.items)
        names = [item.name for item in self.items]
        for position, item in enumerate(self.items):
            if item.requires is not None and item.requires not in names[:position]:
                raise ValueError(
                    localized(
                        f"item {item.name} requires {item.requires}, which is no earlier item",
                        f"項目「{item.name}」の前提「{item.requires}」は、"
                        "それより前の項目にしてください",
                    )
                )
        if self.min_length and self.max_length and self.min_length > self.max_length:
            raise ValueError(
                localized("min_length is above max_length", "字数の下限が上限を超えています")
            )
        return self


class Rubric(_Section):
    format: int = RUBRIC_FORMAT
    id_column: Name
    questions: tuple[Question, ...] = Field(min_length=1)

    def question(self, name: str) -> Question:
        return {question.name: question for question in self.questions}[name]

    def score_column(self, question: Question, item: Item) -> str:
        """Where an item's human scores stand in a training sheet."""
        namesakes = sum(other.name == item.name for q in self.questions for other in q.items)
        return item.column or (item.name if namesakes == 1 else f"{question.name}_{item.name}")

    def to_toml(self) -> str:
        import tomli_w

        fields = self.model_dump(mode="json", exclude_defaults=True)
        return tomli_w.dumps({"format": RUBRIC_FORMAT, **fields}, multiline_strings=True)

    @validator(mode="after")
    def _names_are_distinct(self) -> Self:
        _refuse_repeats(question.name for question in self.questions)
        _refuse_repeats(self.score_column(q, item) for q in self.questions for item in q.items)
        return self


def _refuse_repeats(names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(
                localized(f"the name {name} is used twice", f"名前「{name}」が重複しています")
            )


_JAPANESE_PROBLEMS = {
    "missing": "指定がありません",
    "extra_forbidden": "この名前の設定はありません",
    "string_too_short": "空欄にはできません",
    "too_short": "1 つ以上必要です",
    "float_parsing": "数を指定してください",
    "int_parsing": "整数を指定してください",
    "greater_than": "{gt:g} より大きい数にしてください",
    "greater_than_equal": "{ge:g} 以上にしてください",
    "less_than_equal": "{le:g} 以下にしてください",
}


def build_rubric(fields: Mapping[str, Any], source: str) -> Rubric:
    """Check a rubric's fields; `source` says where they came from, for the message."""
    version = fields.get("format", RUBRIC_FORMAT)
    if isinstance(version, int) and version > RUBRIC_FORMAT:
        raise UserError(
            f"{source} is a rubric of format {version}, from a newer Marutsuke. Update Marutsuke.",
            f"{source} は新しい版の採点基準（形式 {version}）です。Marutsuke を更新してください。",
        )
    try:
        return Rubric.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        place = " > ".join(f"#{p + 1}" if isinstance(p, int) else p for p in first["loc"])
        cause = first["msg"].removeprefix("Value error, ")
        if first["type"] in _JAPANESE_PROBLEMS:
            cause = localized(
                cause, _JAPANESE_PROBLEMS[first["type"]].format_map(first.get("ctx", {}))
            )
        problem = f"{place}: " * bool(place) + cause
        raise UserError(
            f"{source}: {problem}. Correct the rubric.",
            f"{source}: {problem}。採点基準を修正してください。",
        ) from None


def load_rubric(path: Path) -> Rubric:
    try:
        fields = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise UserError(
            f"Cannot read the rubric {path}: {error}. It must be a TOML file saved as UTF-8.",
            f"採点基準 {path} を読めません: {error}。UTF-8 の TOML ファイルを指定してください。",
        ) from None
    return build_rubric(fields, str(path))
