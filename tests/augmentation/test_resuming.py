import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from training.augmentation import translator
from training.augmentation.cache import TranslationCache


@pytest.fixture
def interrupt(admin, monkeypatch):
    """Runs the command, and presses Ctrl+C once some batches are done."""
    monkeypatch.setattr(translator, "_BATCH_ROWS", 6)
    add = TranslationCache.add

    def run(batches, command=admin.augment):
        left = iter(range(batches - 1))

        def add_then_stop(self, batch):
            add(self, batch)
            if next(left, None) is None:
                raise KeyboardInterrupt

        with monkeypatch.context() as patch:
            patch.setattr(TranslationCache, "add", add_then_stop)
            assert command() == 130
        (name,) = admin.files()
        return admin.folder / name

    return run


@pytest.mark.parametrize("batches", [2, 6], ids=["outward", "homeward"])
def test_a_resumed_run_repeats_nothing_and_writes_the_same_sheet(
    admin, interrupt, translated, capsys, batches
):
    cache = interrupt(batches)
    assert cache.name == f"{admin.out.name}.translations"
    assert 0 < len(translated) < 40
    assert admin.augment() == 0
    assert "Resuming" in capsys.readouterr().err
    assert len(translated) == len(set(translated)) == 40
    assert admin.files() == {admin.out.name}
    resumed = admin.out.read_bytes()
    assert admin.augment() == 0
    assert admin.out.read_bytes() == resumed


def test_finetune_keeps_its_translations_outside_the_model_folder(admin, interrupt):
    cache = interrupt(2, lambda: admin.finetune(admin.sheet, "--augment"))
    assert cache.name == f"{admin.model.name}.translations"


@pytest.mark.skipif(os.name == "nt", reason="Windows has no mode bits")
def test_the_cache_is_private(interrupt):
    cache = interrupt(1)
    assert all(path.stat().st_mode & 0o077 == 0 for path in (cache, *cache.iterdir()))


def test_another_translator_reuses_nothing(admin, interrupt, translated, tmp_path_factory):
    interrupt(2)
    translated.clear()
    other = shutil.copytree(admin.translator, tmp_path_factory.mktemp("other") / "m2m100")
    assert admin.augment("--translator", other) == 0
    assert len(translated) == 40


def test_a_newer_cache_is_refused(admin, interrupt, capsys):
    (file,) = interrupt(1).iterdir()
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 2")
    assert admin.augment() == 1
    assert "newer Marutsuke" in capsys.readouterr().err


def test_a_damaged_cache_is_named_with_the_remedy(admin, interrupt, capsys):
    cache = interrupt(1)
    next(cache.iterdir()).write_bytes(b"no database" * 100)
    assert admin.augment() == 1
    message = capsys.readouterr().err.splitlines()[-1]
    assert str(cache) in message
    assert "delete it" in message
