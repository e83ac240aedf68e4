import json

import pytest

from inference.errors import UserError
from inference.rubric import Item
from inference.sheets.reader import AmbiguousSheet, read_table
from tests.sheets.building import ANSWERS, HEADER, ROWS, guessed, raw_file, read

FIRST, SECOND = ANSWERS.values()
ITEM = Item(name="A", points=2)


def test_google_forms(sheet):
    question = "コップが曇る理由を\n書きなさい。"
    path = sheet(
        [
            ["タイムスタンプ", "メールアドレス", "スコア", "受験番号", question],
            ["2027/01/02 9:00:00", "first@example.org", "2.00 / 2", *ROWS[0]],
            ["2027/01/02 9:01:00", "second@example.org", "-- / 2", *ROWS[1]],
        ]
    )
    table = read_table(path, "受験番号", ["コップが曇る理由を書きなさい。"])
    assert table.texts(question) == [FIRST, SECOND]
    assert table.scores("スコア", ITEM) == [2, None]
    assert guessed(path) == ("受験番号", [question])


def test_microsoft_forms_counts_rows_in_its_id_column(sheet):
    header = ["ID", "開始時刻", "完了時刻", "メール", "名前", "学籍番号", "解答"]
    rows = [[str(n), "1/2/27 9:00", "1/2/27 9:05", "anonymous", "", *ROWS[n - 1]] for n in (1, 2)]
    path = sheet([header, *rows])
    assert guessed(path) == ("学籍番号", ["解答"])
    with pytest.raises(AmbiguousSheet, match="only counts") as asked:
        read_table(path, "id", ["解答"])
    ids = [read_table(path, "id", ["解答"], choice.options).ids for choice in asked.value.choices]
    assert ids == [list(ANSWERS), ["1", "2"]]
    anonymous = sheet([row[:5] + row[6:] for row in [header, *rows]])
    assert read_table(anonymous, "ID", ["解答"]).ids == ["1", "2"]


def test_moodle(sheet):
    path = sheet(
        [
            ["姓", "名", "IDナンバー", "状態", "開始日時", "評点/2.00", "問題 1", "解答 1"],
            ["山田", "一", "101", "終了", "2027年 1月 10日 9:00", "2.00", "理由は？", FIRST],
            ["山田", "一", "101", "終了", "2027年 1月 9日 9:00", "0.00", "理由は？", SECOND],
            ["山田", "一", "101", "進行中", "2027年 1月 11日 9:00", "-", "理由は？", "-"],
            ["佐藤", "二", "102", "終了", "2027年 1月 9日 9:00", "-", "理由は？", "-"],
            ["全平均", "", "", "", "", "1.00", "", ""],
        ]
    )
    assert guessed(path) == ("IDナンバー", ["解答 1"])
    with pytest.raises(AmbiguousSheet, match="101") as asked:
        read_table(path, "IDナンバー", ["解答1"])
    last, first = (
        read_table(path, "IDナンバー", ["解答1"], c.options) for c in asked.value.choices
    )
    assert (last.texts("解答1"), first.texts("解答1")) == ([FIRST, ""], [SECOND, ""])
    assert last.scores("評点", ITEM) == [2, None]
    assert [row.row for row in last.skipped] == [3, 4, 6]


def test_manaba(sheet):
    about = [
        ["コース名", "理科"],
        ["コースID", "c1"],
        ["タイトル", "小テスト"],
        ["件数", "2"],
        [],
        [],
    ]
    header = ["# コースID", "# ユーザID", "# 学籍番号", "# 氏名", "# 提出日時", "# 回答1.1"]
    rows = [["c1", f"u{id_}", id_, "山田", "2027-01-02 09:00:00", text] for id_, text in ROWS]
    path = sheet([*about, header, *rows, ["#end"]])
    table = read_table(path, "学籍番号", ["回答1.1"])
    assert (table.ids, table.texts("回答1.1")) == (list(ANSWERS), [FIRST, SECOND])
    assert [row.row for row in table.skipped] == [10]
    assert guessed(path) == ("# 学籍番号", ["# 回答1.1"])


@pytest.mark.parametrize("import_ids", [[['{"ImportId":"QID1"}'] * 3], []], ids=["csv", "xlsx"])
@pytest.mark.parametrize("names", [("Q1", "Q2"), HEADER, ("Q1", "解答")])
def test_qualtrics_by_short_name_or_by_question(sheet, import_ids, names):
    header = [["ResponseId", "Q1", "Q2"], ["Response ID", *HEADER], *import_ids]
    path = sheet([*header, *([f"R_{row[0]}", *row] for row in ROWS)])
    table = read_table(path, names[0], names[1:])
    assert (table.ids, table.texts(names[1]), table.skipped) == ([*ANSWERS], [FIRST, SECOND], [])
    assert read_table(path, "ResponseId", ["Q2"]).ids == ["R_00101", "R_00102"]
    assert guessed(path) == ("Q1", ["Q2"])


def riken(folder):
    records = [
        {
            "id": 7,
            "mecab": "空気 が 冷え た",
            "Char": "空 気",
            "A": ["1 0"],
            "A_Score": 2,
            "score": 2,
        },
        {"id": 8, "mecab": "水", "Char": "水", "A": ["0"], "A_Score": 0, "score": 0},
    ]
    return raw_file(folder, json.dumps(records), "Y14_1-2.json")


@pytest.mark.parametrize("names", [HEADER, ("id", "answer"), ("id", "mecab")])
def test_riken_json_opens_with_any_rubric(tmp_path, names):
    table = read_table(riken(tmp_path), names[0], [names[1], "A"])
    assert table.header == [*names, "A", "score"]
    assert (table.ids, table.texts(names[1])) == (["7", "8"], ["空気が冷えた", "水"])
    assert table.scores("A", ITEM) == [2, 0]
    assert guessed(riken(tmp_path)) == ("id", ["answer"])


def test_riken_json_lacking_an_item_or_damaged(tmp_path):
    with pytest.raises(UserError, match='no column "B"'):
        read_table(riken(tmp_path), "受験番号", ["解答", "A", "B"])
    for text, cause in ('[{"id": 1', "damaged at line 1"), ('{"id": 1}', "must be an array"):
        with pytest.raises(UserError, match=cause):
            read(raw_file(tmp_path, text, "a.json"))
