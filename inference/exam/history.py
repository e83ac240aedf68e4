"""The steps of an exam's history, and which of them can be undone."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from inference.language import localized


class Action(StrEnum):
    IMPORT = "import"
    GRADE = "grade"
    MARK = "mark"
    AUDIT = "audit"
    SECOND = "second"
    RECHECK = "recheck"
    DECIDE = "decide"
    HOLD = "hold"
    COMMENT = "comment"
    ABSENCE = "absence"
    MERGE = "merge"
    UNDO = "undo"
    REDO = "redo"
    RUBRIC = "rubric"
    PASS_LINE = "pass_line"
    FINALISE = "finalise"
    REOPEN = "reopen"

    def describe(self) -> str:
        return localized(*_ACTIONS[self])


_ACTIONS = {
    Action.IMPORT: ("Answers read", "答案の取り込み"),
    Action.GRADE: ("Graded by a model", "自動採点"),
    Action.MARK: ("Mark", "採点"),
    Action.AUDIT: ("Audit", "抜き取り点検"),
    Action.SECOND: ("Second marking", "再採点"),
    Action.RECHECK: ("Pass-line recheck", "合格ライン付近の点検"),
    Action.DECIDE: ("Decision", "裁定"),
    Action.HOLD: ("Hold", "保留"),
    Action.COMMENT: ("Comment", "メモ"),
    Action.ABSENCE: ("Absence", "欠席の変更"),
    Action.MERGE: ("Packet merged", "分担ファイルの取り込み"),
    Action.UNDO: ("Undo", "元に戻す"),
    Action.REDO: ("Redo", "やり直し"),
    Action.RUBRIC: ("Rubric changed", "採点基準の変更"),
    Action.PASS_LINE: ("Pass line", "合格ラインの設定"),
    Action.FINALISE: ("Finalised", "確定"),
    Action.REOPEN: ("Reopened", "確定の解除"),
}
_NOT_UNDONE = (Action.GRADE, Action.RUBRIC, Action.PASS_LINE, Action.REOPEN)


class Step(NamedTuple):
    id: int
    at: str
    who: str
    action: Action
    detail: str = ""
    # The step that an undo or a redo acts on.
    target: int | None = None


class UndoStack:
    """Follows from the stored steps, so undo survives closing the file."""

    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []
        for step in steps:
            self.follow(step)

    def follow(self, step: Step) -> None:
        if step.action in (Action.UNDO, Action.REDO):
            undoing = step.action is Action.UNDO
            source, goal = (self.done, self.undone) if undoing else (self.undone, self.done)
            if source and source[-1].id == step.target:
                goal.append(source.pop())
        elif step.action in (Action.IMPORT, Action.FINALISE):
            self.done, self.undone = [], []
        elif step.action not in _NOT_UNDONE:
            self.done.append(step)
            self.undone = []
