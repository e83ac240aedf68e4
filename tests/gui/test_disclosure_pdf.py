import os
import shutil
import subprocess

import pytest

from gui.desk.disclosure_pdf import write_pdfs
from inference.errors import Cancelled
from tests.exam.support import make_exam, make_model


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler to read the PDF")
def test_each_pdf_holds_one_candidates_whole_answer_as_text(application, tmp_path):
    words = [f"long{number}" for number in range(1500)]
    texts = ["good <b>bold</b> &amp;", " ".join(words)]
    write_pdfs(make_exam(texts, model=make_model(), ids=["K1", "K2"]), [0, 1], tmp_path / "out")
    first, second = (
        subprocess.check_output(["pdftotext", path, "-"], encoding="utf-8")
        for path in sorted((tmp_path / "out").iterdir())
    )
    assert "<b>bold</b>" in first and "&amp;" in first and "K1" in first and "Draft" in first
    assert "K2" not in first and "long" not in first
    assert set(words) <= set(second.split())


def test_pdfs_are_private_and_a_cancelled_run_leaves_none(application, tmp_path):
    def cancel(done, total):
        if done:
            raise Cancelled

    exam = make_exam(["a", "b"])
    with pytest.raises(Cancelled):
        write_pdfs(exam, [0, 1], tmp_path / "out", cancel)
    assert not list(tmp_path.iterdir())
    write_pdfs(exam, [1], tmp_path / "out")
    [path] = (tmp_path / "out").iterdir()
    assert path.name == "result_S0001.pdf"
    assert os.name != "posix" or path.stat().st_mode & 0o077 == 0
