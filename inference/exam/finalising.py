"""Declaring the results final, which locks the exam."""

from typing import NamedTuple

import numpy as np

from inference.errors import UserError
from inference.exam.exam import Exam
from inference.exam.history import Action
from inference.exam.layers import ItemKey
from inference.exam.rounds import Round, work_of
from inference.exam.store import Attachments
from inference.language import localized

_PROBLEMS = {
    Round.QUEUE: ("{} open", "未採点 {} 件"),
    Round.HELD: ("{} held", "保留 {} 件"),
    Round.CONFLICTS: ("{} in conflict", "不一致 {} 件"),
    Round.AUDIT: ("audit due, {} to check", "抜き取り点検の残り {} 件"),
    Round.RECHECK: ("{} to recheck near the pass line", "合格ライン付近の点検の残り {} 件"),
}


class Obstacle(NamedTuple):
    round: Round
    key: ItemKey
    # Counted in distinct answers, as the grader meets them.
    answers: int

    def describe(self) -> str:
        return f"{self.key}: {localized(*_PROBLEMS[self.round]).format(f'{self.answers:,}')}"


def obstacles(exam: Exam) -> list[Obstacle]:
    found = (
        Obstacle(round, key, int(np.count_nonzero(work_of(exam, key, round).waiting)))
        for round in _PROBLEMS
        for key in exam.keys
    )
    return [obstacle for obstacle in found if obstacle.answers]


def refuse_packet(exam: Exam) -> None:
    if exam.settings.packet:
        raise UserError(
            f"{exam.path} is a packet, with no candidates of its own. Merge it into its exam file.",
            f"{exam.path} は分担ファイルです。元の採点ファイルに取り込んでください。",
        )


def refuse_unfinished(exam: Exam) -> None:
    refuse_packet(exam)
    if listed := "".join(f"\n  {obstacle.describe()}" for obstacle in obstacles(exam)):
        raise UserError(
            f"{exam.settings.title} cannot be finalised yet. Finish these in the window:{listed}",
            f"「{exam.settings.title}」はまだ確定できません。次の作業を終えてください。{listed}",
        )


def finalise(exam: Exam) -> None:
    if not exam.settings.final:
        refuse_unfinished(exam)
        _set_final(exam, Action.FINALISE)


def reopen(exam: Exam) -> None:
    _set_final(exam, Action.REOPEN)


def _set_final(exam: Exam, action: Action) -> None:
    settings = exam.settings.model_copy(update={"final": action is Action.FINALISE})
    exam.record(action, extra=Attachments(settings))
