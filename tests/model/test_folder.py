import json
import shutil
import zipfile

import pytest

from inference import sample
from inference.errors import UserError
from inference.grading.grader import Grader
from inference.grading.spec import GRADING_FILE
from inference.model.folder import MANIFEST, MODEL_FORMAT, REPORT, read_manifest, write_manifest
from inference.sheets.reader import read_table


@pytest.fixture
def model(grading_model, tmp_path):
    return shutil.copytree(grading_model, tmp_path / "写し copy")


def edit(path, change):
    fields = json.loads(path.read_bytes())
    change(fields)
    path.write_text(json.dumps(fields), encoding="utf-8")


def edit_and_reseal(model, change):
    provenance = read_manifest(model, "grading").provenance
    edit(model / GRADING_FILE, lambda fields: change(fields["questions"][0]["encoders"][0]))
    write_manifest(model, "grading", provenance)


def test_every_changed_or_missing_file_is_named(model):
    names = [path.name for path in model.iterdir() if path.name not in (MANIFEST, REPORT)]
    assert len(names) > 5
    for name in names:
        whole = (model / name).read_bytes()
        (model / name).write_bytes(whole + b" ")
        with pytest.raises(UserError, match=f"damaged: {name}"):
            Grader(model)
        (model / name).unlink()
        with pytest.raises(UserError, match=f"damaged: {name}"):
            Grader(model)
        (model / name).write_bytes(whole)


def test_the_report_may_be_withheld_and_stray_files_do_no_harm(model, grading_model):
    assert Grader(model).info.report == model / REPORT
    (model / REPORT).write_text("<p>another page</p>")
    assert Grader(model).info.report is None
    (model / REPORT).unlink()
    (model / "Thumbs.db").write_bytes(b"\0")
    assert Grader(model).info.model_id == Grader(grading_model).info.model_id


@pytest.mark.parametrize("manifest", [None, b"", b"[]", b'{"format": 1}', b"\xff\xfe"])
def test_a_foreign_folder_is_refused(tmp_path, manifest):
    if manifest is not None:
        (tmp_path / MANIFEST).write_bytes(manifest)
    with pytest.raises(UserError, match="not a Marutsuke model"):
        Grader(tmp_path)


def test_a_newer_format_is_refused(model):
    edit(model / MANIFEST, lambda fields: fields.update(format=MODEL_FORMAT + 1, novelty=True))
    with pytest.raises(UserError, match="newer Marutsuke"):
        Grader(model)


def test_a_pc_that_computes_8_bits_differently_uses_float32(model):
    assert Grader(model).precision == "int8"
    edit_and_reseal(model, lambda encoder: encoder["int8"]["known_outputs"][0].__setitem__(0, 9))
    assert Grader(model).precision == "float32"
    edit_and_reseal(model, lambda encoder: encoder["float32"]["known_outputs"][0].__setitem__(0, 9))
    with pytest.raises(UserError, match="does not reproduce"):
        Grader(model)


def test_close_calls_get_the_float32_marks(model):
    answers = read_table(sample.MARKED, "受験番号", ["解答"]).texts("解答")[:30]

    def confidences():
        return [row["C"].confidence for row in Grader(model).suggest("問1", answers)]

    fast = confidences()
    edit(
        model / GRADING_FILE,
        lambda fields: fields["questions"][0]["items"][0].update(close_call_margin=9),
    )
    edit_and_reseal(model, lambda encoder: None)
    careful = confidences()
    edit_and_reseal(model, lambda encoder: encoder.pop("int8"))
    assert careful == confidences() != fast


def test_a_pc_that_tokenises_differently_is_caught(model):
    edit_and_reseal(model, lambda encoder: encoder["probes"][0]["ids"].pop(1))
    with pytest.raises(UserError, match="does not reproduce"):
        Grader(model)


def test_no_training_answer_is_in_the_folder(grading_model):
    stored = b"".join(path.read_bytes() for path in grading_model.iterdir())
    with zipfile.ZipFile(grading_model / "q1.npz") as tables:
        stored += b"".join(map(tables.read, tables.namelist()))
    rubric = sample.RUBRIC.read_text(encoding="utf-8")
    answers = read_table(sample.MARKED, "受験番号", ["解答"]).texts("解答")
    openings = {
        answer[:12] for answer in answers if len(answer) >= 12 and answer[:12] not in rubric
    }
    assert len(openings) > 20
    assert [text for text in openings if text.encode() in stored] == []
