"""An open exam: its state in memory, and the one route by which that state changes."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

import numpy as np

from inference.errors import UserError
from inference.exam import failures
from inference.exam.database import Database, login_name
from inference.exam.history import Action, UndoStack
from inference.exam.layers import (
    ABSENT,
    ASKED,
    CANDIDATES,
    NO_ENTRY,
    Change,
    Entry,
    Flags,
    ItemKey,
    Layer,
    Scores,
)
from inference.exam.marks import Grounds, ItemMarks, Setting, resettle, settle
from inference.exam.rules import check_form, question_total
from inference.exam.store import UNDO_DEPTH, Attachments, Store, StoredChange
from inference.rubric import Item, Rubric


class Exam:
    def __init__(self, database: Database, grader: str = "") -> None:
        self.store = Store(database)
        self.path = database.path
        # Whose name goes on the changes that are made from now on.
        self.grader = grader or login_name()
        self._load_answers()
        self._load_marks()

    @classmethod
    def open(cls, path: Path, grader: str = "", *, read_only: bool = False) -> Self:
        database = Database.open(path, read_only=read_only)
        try:
            exam = cls(database, grader)
            exam.totals()
        except BaseException as error:
            database.close()
            if isinstance(error, ValueError | LookupError | TypeError):
                raise failures.damaged(path) from None
            raise
        return exam

    def _load_answers(self) -> None:
        self.ids = self.store.ids()
        questions = self.store.settings().rubric.questions
        self.answers = {question.name: self.store.answers(question.name) for question in questions}

    def _load_marks(self) -> None:
        self.settings = self.store.settings()
        self.keys = [ItemKey(q.name, i.name) for q in self.rubric.questions for i in q.items]
        self.suggestions = {key: self.store.suggestions(key, self.size(key)) for key in self.keys}
        self.layers = {k: self.store.layers(k, self.size(k)) for k in (*self.keys, CANDIDATES)}
        self.undo_stack = UndoStack(self.store.steps(UNDO_DEPTH))
        self._settings: dict[str, Setting] = {}
        self._marks: dict[ItemKey, ItemMarks] = {}
        self._totals: Scores | None = None

    def close(self) -> None:
        self.store.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    @property
    def rubric(self) -> Rubric:
        return self.settings.rubric

    @property
    def absent(self) -> Flags:
        return self.entered(CANDIDATES, ABSENT)

    def item(self, key: ItemKey) -> Item:
        return self.rubric.question(key.question).item(key.item)

    def size(self, key: ItemKey) -> int:
        return len(self.ids if key == CANDIDATES else self.answers[key.question].texts)

    def entry(self, key: ItemKey, layer: str, subject: int) -> Entry | None:
        return self.layers[key][layer].get(subject) if layer in self.layers[key] else None

    def entered(self, key: ItemKey, layer: str) -> Flags:
        found = self.layers[key].get(layer)
        return found.present if found else np.zeros(self.size(key), bool)

    def setting(self, name: str) -> Setting:
        if name not in self._settings:
            question, answers = self.rubric.question(name), self.answers[name]
            # A bit generator's raw stream is the same in every NumPy, and only grows at its end.
            order = np.random.PCG64(self.settings.seed).random_raw(len(self.ids)).argsort()
            shuffled = answers.of_candidate[order[~self.absent[order]]]
            form = check_form(answers.texts, answers.blank, question)
            writers = np.bincount(shuffled, minlength=len(answers.texts))
            self._settings[name] = Setting(question, answers.blank, form, shuffled, writers)
        return self._settings[name]

    def _grounds(self, key: ItemKey) -> Grounds:
        item, setting = self.item(key), self.setting(key.question)
        required = self.marks(key._replace(item=item.requires)).score if item.requires else None
        wanted = self.entered(key, ASKED) if self.settings.packet else setting.writers > 0
        return Grounds(item, setting, self.suggestions[key], self.layers[key], required, wanted)

    def marks(self, key: ItemKey) -> ItemMarks:
        if key not in self._marks:
            self._marks[key] = settle(self._grounds(key))
        return self._marks[key]

    def by_candidate(self, question: str, scores: Scores) -> Scores:
        """Scores of distinct answers, dealt out to their writers; NaN for the absent."""
        return np.where(self.absent, np.nan, scores[self.answers[question].of_candidate])

    def question_totals(self, name: str) -> Scores:
        setting = self.setting(name)
        scores = {i.name: self.marks(ItemKey(name, i.name)).score for i in setting.question.items}
        return self.by_candidate(name, question_total(setting.question, scores, setting.form))

    def totals(self) -> Scores:
        """Each candidate's total; NaN while any of their marks is open."""
        if self._totals is None:
            self._totals = np.sum([*map(self.question_totals, self.answers)], 0).round(6)
        return self._totals

    def prepare(self) -> None:
        """Do now what would otherwise hold up the first key press."""
        self.totals()
        for answers in self.answers.values():
            _ = answers.similarity

    def record(
        self,
        action: Action,
        changes: Iterable[Change] = (),
        *,
        detail: str = "",
        target: int | None = None,
        extra: Attachments | None = None,
    ) -> None:
        """Put one step on disk, and only then into memory."""
        if action is not Action.REOPEN:
            self.refuse_if_final()
        step = self.store.next_step(self.grader, action, detail, target)
        stored = []
        for key, layer, subject, entry in changes:
            new = Entry(*entry[:4], entry.origin or step.id) if entry else NO_ENTRY
            old = self.entry(key, layer, subject) or NO_ENTRY
            if new != old:
                stored.append(StoredChange(key, layer, subject, new, old))
        if not (stored or extra or target):
            return
        self.store.append(step, stored, extra or Attachments())
        if extra:
            if extra.intake:
                self._load_answers()
            self._load_marks()
        else:
            self._follow(stored)
            self.undo_stack.follow(step)

    def refuse_if_final(self) -> None:
        if self.settings.final:
            raise UserError(
                f"The results of {self.settings.title} are final. To change anything, open the "
                "exam in the window and choose Reopen on the Results page.",
                f"「{self.settings.title}」の結果は確定済みです。"
                "変更するには、「結果」画面で確定を解除してください。",
            )

    def _follow(self, changes: Iterable[StoredChange]) -> None:
        rows: dict[tuple[ItemKey, str], list[tuple[Any, ...]]] = defaultdict(list)
        changed: dict[ItemKey, set[int]] = defaultdict(set)
        for change in changes:
            rows[change.key, change.layer].append((change.subject, *change.new))
        for (key, layer), entries in rows.items():
            if layer not in self.layers[key]:
                self.layers[key][layer] = Layer(self.size(key))
            self.layers[key][layer].put(entries)
            changed[key].update(entry[0] for entry in entries)
        self._totals = None
        if CANDIDATES in changed:
            self._settings, self._marks = {}, {}
        # An item comes after the one that it depends on.
        for key in self.keys:
            before = self._marks.get(key)
            answers = changed[key] | changed[key._replace(item=self.item(key).requires or "")]
            if before and answers:
                after = resettle(self._grounds(key), before, np.fromiter(answers, np.intp))
                self._marks[key] = after
                turned = before.audit.failed != after.audit.failed
                changed[key] = set(range(self.size(key))) if turned else answers
