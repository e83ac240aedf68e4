import re
from collections import Counter

import pytest

from inference.rubric import load_rubric
from inference.sheets.reader import read_table
from tests.augmentation.phrasebook import PIVOTS, RETURNS, returned
from training.augmentation.sentences import split_sentences
from training.grading.examples import needed_columns, read_examples

ANY_SIMILARITY = ("--band", "-1", "1")


def variants_of(rows):
    return [row for row in rows if row["pivot"]]


def examples_of(admin, sheet):
    rubric = load_rubric(admin.rubric)
    table = read_table(sheet, rubric.id_column, needed_columns(rubric), unique_ids=False)
    return read_examples(table, rubric)


def test_the_sheet_keeps_every_row_and_puts_variants_under_their_source(admin):
    assert admin.augment("--select", "fixed") == 0
    rows, given = admin.read(admin.out), admin.read(admin.sheet)
    assert list(rows[0]) == [*given[0], "source_id", "pivot", "similarity"]
    originals = [row for row in rows if not row["pivot"]]
    for name in ("番号", "解答", "A", "字"):
        assert [row[name] for row in originals] == [row[name] for row in given]
    assert {row["組"] for row in rows} == {"'=1組"}
    assert len({row["番号"] for row in rows}) == len(rows)
    assert Counter(row["pivot"] for row in variants_of(rows)) == dict.fromkeys(PIVOTS, 24)
    for row in rows:
        if not row["pivot"]:
            source = row
            continue
        sentences = split_sentences(source["解答"])
        assert row["解答"] == "".join(returned(sentence, row["pivot"]) for sentence in sentences)
        assert (row["source_id"], row["A"], row["字"]) == (source["番号"], source["A"], "")
        assert (float(row["similarity"]) == 1) >= (row["pivot"] == "it")
    assert admin.files() == {admin.out.name}


def test_each_sentence_is_translated_once(admin, translated):
    assert admin.augment() == 0
    assert len(translated) == len(set(translated)) == 2 * len(RETURNS) * len(PIVOTS)


def test_similarity_keeps_the_top_n_copies_and_all(admin):
    assert admin.augment("--select", "fixed") == 0
    every = sorted(float(row["similarity"]) for row in variants_of(admin.read(admin.out)))
    assert admin.augment("--select", "similarity", "--variants", 30) == 0
    kept = variants_of(admin.read(admin.out))
    assert sorted(float(row["similarity"]) for row in kept) == every[-30:]
    assert Counter(row["pivot"] for row in kept)["it"] == 24


def test_balanced_is_the_default_and_accounts_for_every_round_trip(admin, capsys):
    dropped = admin.folder / "dropped.csv"
    assert admin.augment(*ANY_SIMILARITY, "--dropped", dropped) == 0
    assert Counter(r["pivot"] for r in variants_of(admin.read(admin.out))) == {"fr": 24, "de": 24}
    reasons = Counter((row["pivot"], row["reason"]) for row in admin.read(dropped))
    assert reasons == {
        ("it", "copy"): 24,
        ("es", "empty"): 20,
        ("es", "wrong language"): 2,
        ("es", "numbers changed"): 2,
    }
    shown = capsys.readouterr()
    assert "kept 48 of 96 round trips" in shown.out
    assert re.search(r"dropped: copy +24 +0 +24 +0 +0\n", shown.out)
    assert not any(sentence in shown.out + shown.err for sentence in RETURNS)


@pytest.mark.parametrize("name", ["拡張.csv", "拡張.xlsx"])
def test_the_sheet_reads_back_as_the_same_originals_with_variants(admin, name):
    admin.out = admin.folder / name
    assert admin.augment(*ANY_SIMILARITY) == 0
    (before,), (after,) = examples_of(admin, admin.sheet), examples_of(admin, admin.out)
    assert (after.ids, after.answers) == (before.ids, before.answers)
    assert Counter(after.variants.sources.tolist()) == dict.fromkeys(range(24), 2)
    assert (after.variants.scores == before.scores[after.variants.sources]).all()


def test_a_pruned_and_reordered_sheet_keeps_variants_with_their_sources(admin):
    assert admin.augment(*ANY_SIMILARITY) == 0
    rows = [row for row in admin.read(admin.out) if row["pivot"] != "de" and row["番号"] != "001"]
    admin.write(admin.out, rows[::-1])
    (examples,) = examples_of(admin, admin.out)
    assert len(examples.answers) == len(examples.variants.answers) == 23
    for variant, source in zip(examples.variants.answers, examples.variants.sources, strict=True):
        sentences = split_sentences(examples.answers[source])
        assert variant == "".join(returned(sentence, "fr") for sentence in sentences)


def test_a_variants_row_speaks_of_one_question(admin):
    with admin.rubric.open("a", encoding="utf-8") as rubric:
        rubric.write('[[questions]]\nname = "問2"\ncolumn = "解答2"\n')
        rubric.write('items = [{ name = "B", points = 2 }]\n')
    rows = admin.read(admin.sheet)
    admin.write(admin.sheet, [row | {"解答2": row["解答"], "B": row["A"]} for row in rows])
    assert admin.augment(*ANY_SIMILARITY) == 0
    variants = variants_of(admin.read(admin.out))
    filled = Counter(tuple(n for n in ("解答", "A", "解答2", "B") if row[n]) for row in variants)
    assert filled == {("解答", "A"): 48, ("解答2", "B"): 48}
    assert [len(q.variants.answers) for q in examples_of(admin, admin.out)] == [48, 48]


def test_a_list_of_terms_needs_its_language_named(admin, t5):
    admin.write(admin.sheet, [{"番号": 1, "解答": "prophase, anaphase", "A": 2}])
    admin.translating = ["--translator", t5]
    assert admin.augment() == 1
    assert admin.augment("--language", "en") == 0


def test_english_answers_go_through_the_pivots_that_the_translator_knows(admin, t5, translated):
    admin.write(admin.sheet, [{"番号": 1, "解答": "It rains. It is cold.", "A": 2}])
    admin.translating = ["--translator", t5]
    assert admin.augment() == 0
    outward = {(job.target, job.sentence) for job in translated if job.source == "en"}
    assert outward == {(p, s) for p in ("fr", "de", "ro") for s in ("It rains.", "It is cold.")}
