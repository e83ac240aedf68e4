import shutil

import numpy as np
import pytest

from inference.errors import UserError
from inference.exam import marking
from inference.exam.editing import change_rubric
from inference.exam.exam import Exam
from inference.exam.packets import merge_packet, write_packets
from inference.exam.rounds import Round, next_work
from inference.exam.session import Session
from inference.exam.status import Status
from tests.exam.support import A, B, make_exam, make_model, make_rubric, number, status, totals


def mark_packet(path, grader, score):
    seen = []
    with Exam.open(path, grader) as packet:
        session = Session(packet)
        while work := next_work(packet):
            session.go_to(*work)
            seen.append((session.key.item, session.card().text))
            session.give(score)
    return seen


def test_packets_share_out_the_open_marks_and_hold_no_ids(tmp_path):
    ids = [f"SECRET-{n}" for n in range(5)]
    exam = make_exam(["p", "q", "r", "s", "good elsewhere"], model=make_model(), ids=ids)
    marking.give_score(exam, B, [number(exam, "p")], 0)
    paths = [tmp_path / "1.marutsuke-packet", tmp_path / "2.marutsuke-packet"]
    assert write_packets(exam, Round.QUEUE, [A, B], paths) == 7
    for path in paths:
        assert not any(word in path.read_bytes() for word in (b"SECRET", b"elsewhere", b"Aoki"))
    seen = mark_packet(paths[0], "Baba", 1) + mark_packet(paths[1], "Chiba", 1)
    assert len(seen) == len(set(seen)) == 7
    for path in paths:
        merge_packet(exam, path)
    assert totals(exam) == [1, 2, 2, 2, 4]


def test_merging_twice_changes_nothing(tmp_path):
    exam, path = make_exam(["p", "q"]), tmp_path / "packet"
    write_packets(exam, Round.QUEUE, [A], [path])
    with Exam.open(path, "Baba") as packet:
        marking.give_score(packet, A, [number(packet, "p")], 2)
        marking.hold_marks(packet, A, [number(packet, "q")])
        marking.write_comment(packet, A, number(packet, "q"), "unsure")
    assert merge_packet(exam, path) == (1, 0, 0, 1)
    history = list(exam.store.history())
    assert merge_packet(exam, path) == (0, 1, 0, 1)
    assert list(exam.store.history()) == history
    assert marking.comments_on(exam, A, number(exam, "q")) == "Baba (held): unsure"


def test_a_conflict_is_shown_and_a_decision_outlasts_a_second_merge(tmp_path):
    exam, path, copy = make_exam(["p"]), tmp_path / "packet", tmp_path / "copy"
    write_packets(exam, Round.QUEUE, [A], [path])
    shutil.copy(path, copy)
    marking.give_score(exam, A, [0], 0)
    mark_packet(path, "Baba", 2)
    assert merge_packet(exam, path).conflicts == 1
    assert [(e.who, e.score) for e in marking.opinions_on(exam, A, 0)] == [("Aoki", 0), ("Baba", 2)]
    marking.give_score(exam, A, [0], 1)
    merge_packet(exam, path)
    assert exam.marks(A).score[0] == 1
    mark_packet(copy, "Chiba", 0)
    merge_packet(exam, copy)
    assert status(exam, A, "p") is Status.CONFLICT


def test_a_packet_for_second_marking_holds_no_score(tmp_path):
    exam, path = make_exam(["p"], model=make_model()), tmp_path / "packet"
    marking.give_score(exam, A, [0], 1)
    write_packets(exam, Round.SECOND, [A], [path])
    with Exam.open(path) as packet:
        assert np.isnan(packet.marks(A).suggested).all()
        assert not marking.opinions_on(packet, A, 0)


def test_a_packet_marked_under_the_old_points_is_rescaled(tmp_path):
    exam, path = make_exam(["p"]), tmp_path / "packet"
    write_packets(exam, Round.QUEUE, [A], [path])
    mark_packet(path, "Baba", 2)
    change_rubric(exam, make_rubric([{"name": "A", "points": 5}]))
    merge_packet(exam, path)
    assert totals(exam) == [5]


def test_another_exams_packet_is_refused_and_no_packet_is_overwritten(tmp_path):
    path = tmp_path / "packet"
    write_packets(make_exam(["p"]), Round.QUEUE, [A], [path])
    with pytest.raises(UserError, match="not a packet of"):
        merge_packet(make_exam(["p"]), path)
    with pytest.raises(UserError, match="already exists"):
        write_packets(make_exam(["p"]), Round.QUEUE, [A], [path])
