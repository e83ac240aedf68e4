import shutil

import pytest

from inference.model.folder import MANIFEST, REPORT

FETCH = "python -m training.fetch"


@pytest.fixture(params=["augment", "finetune"])
def refusal(request, admin, translated, capsys):
    """Runs either command, which must stop before it translates or writes. Gives its message."""

    def run(*options):
        before = admin.files()
        if request.param == "augment":
            assert admin.augment(*options) == 1
        else:
            assert admin.finetune(admin.sheet, "--augment", *options) == 1
        assert not translated
        assert admin.files() == before
        return capsys.readouterr().err.splitlines()[-1]

    return run


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--language", "ko"], "Japanese (ja) and English (en)"),
        (["--language", "en"], "are in Japanese, not English"),
        (["--pivots", "fr", "xx"], "pivot language xx is not supported"),
        (["--pivots", "fr", "JA"], "already in ja"),
        (["--select", "fixed", "--variants", 5], "Leave out --variants"),
        (["--variants", 0], "--variants must be"),
        (["--band", 0.9, 0.8], "the lower first"),
        (["--band", "nan", 1], "the lower first"),
        (["--select", "similarity", "--band", 0.8, 0.9], "Leave out --band"),
        (["--encoder", "nobody/no-encoder"], "pass --encoder FOLDER/no-encoder"),
    ],
)
def test_bad_options(refusal, options, expected):
    assert expected in refusal(*options)


@pytest.mark.parametrize("answer", ["空气上升后体积膨胀", "공기가 팽창한다", "Воздух остывает"])
def test_answers_in_another_language(admin, refusal, answer):
    rows = admin.read(admin.sheet)
    admin.write(admin.sheet, [row | {"解答": answer + row["番号"]} for row in rows])
    assert "The language of the answers to 問1 is not supported" in refusal()


def test_a_missing_translator_comes_with_the_way_to_carry_one_over(refusal):
    message = refusal("--translator", "nobody/no-translator")
    assert f"{FETCH} nobody/no-translator --out FOLDER" in message
    assert "pass --translator FOLDER/no-translator" in message


def test_a_translator_that_lacks_the_language(refusal, t5):
    message = refusal("--translator", t5)
    assert "does not support the language ja" in message
    assert f"{FETCH} facebook/m2m100_418M" in message


def test_a_model_that_is_no_translator(admin, refusal):
    assert "its model type is bert" in refusal("--translator", admin.encoder)


@pytest.mark.parametrize(
    "name", ["config.json", "model.safetensors", "vocab.json", "sentencepiece.bpe.model"]
)
@pytest.mark.parametrize("damage", ["lost", "cut"])
def test_a_translator_that_was_not_copied_whole(admin, refusal, name, damage):
    file = shutil.copytree(admin.translator, admin.folder / "copy") / name
    if damage == "lost":
        file.unlink()
    else:
        file.write_bytes(file.read_bytes()[:100])
    assert FETCH in refusal("--translator", file.parent)


def test_an_output_inside_a_model_folder(admin, refusal):
    for name in (MANIFEST, REPORT):
        (admin.folder / name).touch()
    assert "inside a model folder" in refusal()


def test_outputs_that_cannot_be_written(admin, translated, capsys):
    for options, expected in (
        (["--out", admin.sheet], "is an input"),
        (["--out", admin.folder / "a.txt"], "must end in .xlsx or .csv"),
        (["--out", admin.folder / "missing" / "a.csv"], "does not exist"),
        (["--dropped", admin.out], "the same file"),
    ):
        assert admin.augment(*options) == 1
        assert expected in capsys.readouterr().err
    assert not translated
    assert not admin.files()


def test_an_augmented_sheet_is_not_augmented_again(admin, capsys):
    assert admin.augment() == 0
    admin.sheet, admin.out = admin.out, admin.folder / "again.csv"
    assert admin.augment() == 1
    assert "give the original instead" in capsys.readouterr().err


@pytest.mark.parametrize(
    "lost", [["pivot"], ["source_id"], ["source_id", "pivot", "similarity"], []], ids=str
)
def test_variants_never_pass_for_originals(admin, capsys, lost):
    assert admin.augment("--select", "fixed") == 0
    rows = [{name: row[name] for name in row if name not in lost} for row in admin.read(admin.out)]
    if not lost:
        rows[1]["pivot"] = ""
    admin.write(admin.out, rows)
    assert admin.finetune(admin.out) == 1
    assert "its source_id or pivot is missing" in capsys.readouterr().err


def test_options_without_augment_are_not_ignored(admin, capsys):
    assert admin.finetune(admin.sheet, "--select", "balanced") == 1
    assert "--select is for back-translation. Add --augment" in capsys.readouterr().err
