"""Train, grade, export and use the window under strace, on answers and names that stand out."""

import csv
import io
import shutil
import zipfile
from pathlib import Path

import pytest
from msoffcrypto.format.ooxml import OOXMLFile

from inference import sample
from inference.sheets.writer import write_table
from tests.confidentiality.tracing import traced

pytestmark = pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")

NAME, PHRASE, PASSWORD = "機密花子", "秘密の合言葉は紫陽花", "open-sesame"
MODEL = "models/science"
INPUTS = {"marked.xlsx", "locked.xlsx"}


def contents(path):
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return b"".join(map(archive.read, archive.namelist()))
    return path.read_bytes()


def files_holding(texts, folder):
    spellings = [text.encode(code) for text in texts for code in ("utf-8", "utf-16le", "utf-32le")]
    spellings += [text.encode("unicode_escape") for text in texts]
    files = {path: contents(path) for path in folder.rglob("*") if path.is_file()}
    return {path.name for path, data in files.items() if any(map(data.__contains__, spellings))}


@pytest.fixture(scope="module")
def rows():
    with sample.MARKED.open(encoding="utf-8-sig", newline="") as file:
        header, *marked = list(csv.reader(file))[:41]
    named = [[f"ID{number}X", answer + PHRASE, *scores, NAME] for number, answer, *scores in marked]
    return [[*header, "氏名"], *named]


@pytest.fixture(scope="module")
def folder(tmp_path_factory, rows):
    folder = tmp_path_factory.mktemp("traced")
    sheet, locked = folder / "work" / "marked.xlsx", io.BytesIO()
    sheet.parent.mkdir()
    write_table(sheet, rows[0], rows[1:])
    OOXMLFile(io.BytesIO(sheet.read_bytes())).encrypt(PASSWORD, locked)
    sheet.with_name("locked.xlsx").write_bytes(locked.getvalue())
    return folder


@pytest.fixture(scope="module")
def runs(folder, tiny_encoder):
    train = ["marked.xlsx", "--rubric", sample.RUBRIC, "--encoder", tiny_encoder, "--out", MODEL]
    grade = ["locked.xlsx", "--password-stdin", "--model", MODEL, "--exam", "graded.marutsuke"]
    job = Path(__file__).with_name("window_job.py")
    return {
        "train": traced(folder, "-m", "training.finetune", *train),
        "grade": traced(folder, "-m", "gui", "grade", *grade, typed=PASSWORD),
        "export": traced(folder, "-m", "gui", "export", "graded.marutsuke", "--out", "out.csv"),
        "window": traced(folder, job, "marked.xlsx", QT_QPA_PLATFORM="offscreen"),
    }


def test_the_trace_shows_a_socket_and_a_file_that_is_gone_at_once(tmp_path):
    program = "import socket, tempfile; socket.socket(); tempfile.NamedTemporaryFile()"
    trace = traced(tmp_path, "-c", program)
    assert trace.network_sockets == {"AF_INET"}
    assert any(name.startswith(str(tmp_path / "tmp")) for name in trace.written)


@pytest.mark.parametrize("name", ["train", "grade", "export", "window"])
def test_no_network_socket_is_opened(runs, name):
    assert runs[name].network_sockets == set()


@pytest.mark.parametrize("name", ["grade", "export"])
def test_a_command_writes_only_beside_its_output(runs, folder, name):
    written = {folder / "work" / file for file in runs[name].written if "__pycache__" not in file}
    elsewhere = [path for path in written if not path.is_relative_to(folder / "work")]
    assert written
    assert [path for path in elsewhere if ".pyc" not in path.name and "dev" not in path.parts] == []


def test_nothing_printed_holds_an_answer_or_a_name(runs):
    printed = "".join(run.printed for run in runs.values())
    assert "40 candidates" in printed
    assert not any(secret in printed for secret in (NAME, PHRASE, PASSWORD))


def test_answers_and_names_are_only_where_they_were_asked_for(runs, folder):
    assert files_holding([NAME, PASSWORD], folder) == {"marked.xlsx"}
    assert files_holding([PHRASE], folder) == {
        *("marked.xlsx", "graded.marutsuke", "locked_results.xlsx", "out.csv"),
        *("marked.marutsuke", "window.xlsx", "share.marutsuke-packet"),
    }


def test_a_model_and_a_packet_identify_nobody(runs, folder, rows):
    ids = [row[0] for row in rows[1:]]
    model = folder / "work" / MODEL
    assert files_holding([PHRASE[-3:], str(folder)], model) == set()
    # The report lists the IDs whose human scores deserve a second look.
    assert files_holding(ids, model) <= {"report.html"}
    holding_ids = files_holding(ids, folder / "work")
    assert "graded.marutsuke" in holding_ids
    assert "share.marutsuke-packet" not in holding_ids


def test_no_temporary_file_or_device_id_is_left(runs, folder):
    assert [path for path in (folder / "tmp").rglob("*") if path.is_file()] == []
    assert list((folder / "work").rglob(".*")) == []
    kept = {path.parts[-2] for path in (folder / "home").rglob("*") if path.is_file()}
    assert kept <= {"Marutsuke", "fontconfig", "matplotlib"}


def test_outputs_are_for_their_owner_alone(runs, folder):
    made = [path for path in (folder / "work").iterdir() if path.name not in {*INPUTS, "models"}]
    assert len(made) == 7
    assert [path for path in (*made, folder / "work" / MODEL) if path.stat().st_mode & 0o77] == []
