"""A model folder, exam file or packet that someone has prepared, checksums included."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import onnx
import pytest

from inference.errors import UserError
from inference.exam.exam import Exam
from inference.exam.packets import merge_packet, write_packets
from inference.exam.rounds import Round
from inference.grading.grader import Grader
from inference.model.folder import MANIFEST, REPORT, read_manifest, write_manifest
from tests.exam.support import A, make_exam

needs_links = pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")


class LeavesAMark:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


@pytest.fixture
def model(grading_model, tmp_path):
    return shutil.copytree(grading_model, tmp_path / "model")


def seal(model):
    write_manifest(model, "grading", read_manifest(model, "grading").provenance)


def point_graphs(model, old, new):
    for path in model.glob("*.onnx"):
        graph = onnx.load(path, load_external_data=False)
        for entry in (e for tensor in graph.graph.initializer for e in tensor.external_data):
            entry.value = new if entry.value == old else entry.value
        path.write_bytes(graph.SerializeToString())
    seal(model)


def test_python_files_in_a_model_folder_are_not_run(model, monkeypatch):
    for name in ("sitecustomize.py", "tokenizer.py", "modeling.py"):
        (model / name).write_text("open('ran', 'w')")
    seal(model)
    monkeypatch.chdir(model)
    assert len(Grader(model).suggest("問1", ["露点に達する"])) == 1
    assert not (model / "ran").exists()


def test_a_pickle_among_the_arrays_is_refused_unopened(model, tmp_path):
    [tables] = model.glob("*.npz")
    with np.load(tables) as arrays:
        names = list(arrays)
    np.savez(tables, **dict.fromkeys(names, np.array([LeavesAMark(tmp_path / "ran")])))
    seal(model)
    with pytest.raises((ValueError, UserError), match=r"allow_pickle|damaged"):
        Grader(model)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "way", ["inside", "relative", "absolute", pytest.param("link", marks=needs_links)]
)
def test_a_graph_takes_weights_from_its_own_folder_only(model, tmp_path, way):
    [words] = model.glob("words-*")
    outside = shutil.copy(words, tmp_path / "copy")
    if way == "link":
        (model / "copy").symlink_to(outside)
    else:
        shutil.copy(words, model / "copy")
    location = {"relative": "../copy", "absolute": str(outside)}.get(way, "copy")
    point_graphs(model, words.name, location)
    if way == "inside":
        assert Grader(model).device
    else:
        with pytest.raises(UserError, match="damaged"):
            Grader(model)


def test_a_manifest_names_nothing_outside(model):
    fields = json.loads((model / MANIFEST).read_bytes())
    fields["checksums"]["../model/rubric.toml"] = fields["checksums"]["rubric.toml"]
    (model / MANIFEST).write_text(json.dumps(fields))
    with pytest.raises(UserError, match="damaged"):
        Grader(model)


@needs_links
def test_no_file_of_a_model_may_be_a_link(model, tmp_path):
    for name in [MANIFEST, *read_manifest(model, "grading").checksums]:
        (model / name).symlink_to((model / name).rename(tmp_path / name))
        if name == REPORT:
            assert Grader(model).info.report is None
        else:
            with pytest.raises(UserError, match=name):
                Grader(model)
        (tmp_path / name).replace(model / name)


@pytest.mark.parametrize(
    "statement",
    [
        "CREATE TRIGGER extra AFTER INSERT ON steps BEGIN SELECT 1; END",
        "DROP TABLE candidates; CREATE VIEW candidates AS SELECT 0 AS number, 'x' AS id",
    ],
    ids=["trigger", "view"],
)
def test_an_exam_file_or_packet_with_sql_of_its_own_is_refused(tmp_path, statement):
    path, packet = tmp_path / "exam.marutsuke", tmp_path / "share.marutsuke-packet"

    def doctor(file):
        with closing(sqlite3.connect(file)) as database:
            database.executescript(statement)

    with make_exam(["one", "two"], path=path) as exam:
        write_packets(exam, Round.QUEUE, [A], [packet])
        doctor(packet)
        with pytest.raises(UserError, match="damaged"):
            merge_packet(exam, packet)
    doctor(path)
    with pytest.raises(UserError, match="damaged"):
        Exam.open(path)
