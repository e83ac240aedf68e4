"""What is known about the exports of form and course systems, and about usual column names."""

import re
from collections.abc import Iterable, Sequence

from inference.sheets.names import name_key

_NUMBER = "(id|no|number)(?![a-z])"
# Best first. Each is searched for in a name's key.
_ID_NAMES = [
    re.compile(pattern)
    for pattern in (
        rf"受[験検](者|生)?(番号|no|id)|(candidate|examinee){_NUMBER}",
        rf"(学籍|学生|生徒|児童|受講者?|参加者|被験者|整理)(番号|no|id)|(student|participant){_NUMBER}",
        r"^id(ナンバー|number|番号)|ユーザー?(id|名)|user(id|name)|出席番号",
        r"^id\d?$|^(response|subject|回答者?)id$",
        r"^(番号|no\.?|number)$",
        r"^(e?mail(address)?|メール(アドレス)?)$",
        r"^(氏名|名前|name)$",
    )
]
PERSONAL_ID_RANKS = range(4)
MAIL_RANK = 5
_ANSWER_NAME = re.compile(r"[解回]答|答案|記述|^問\d|answer|response|text")
_NOT_ANSWER_NAME = re.compile(
    r"^(タイムスタンプ|timestamp|姓|名|(first|last|sur)name|ふりがな|フリガナ|状態|state|status"
    r"|(問題|question|正解|rightanswer)\d+|模範解答|解答例|備考|responsetype|ipaddress"
    r"|distributionchannel|所要時間|継続時間|timetaken|duration.*|started(on)?|completed)$"
    r"|^.{0,12}(時刻|日時|time|date)$|フィードバック|feedback"
)
_RESPONSE = re.compile(r"(解答|response)\d+")
_UNFINISHED = {"進行中", "未送信", "期限切れ", "inprogress", "neversubmitted", "overdue"}
_STATE = {"状態", "ステータス", "state", "status"}
_START = {
    "開始日時",
    "開始時刻",
    "タイムスタンプ",
    "startedon",
    "started",
    "starttime",
    "timestamp",
}
_QUALTRICS_LABELS = {"responseid", "startdate", "開始日", "回答id", "応答id"}


def id_rank(name: str) -> int | None:
    key = name_key(name)
    return next((rank for rank, pattern in enumerate(_ID_NAMES) if pattern.search(key)), None)


def names_an_answer(name: str) -> bool:
    return bool(_ANSWER_NAME.search(name_key(name)))


def names_no_answer(name: str) -> bool:
    return id_rank(name) is not None or bool(_NOT_ANSWER_NAME.search(name_key(name)))


def is_row_counter(name: str, header: Iterable[str]) -> bool:
    """Microsoft Forms numbers its responses in a column called ID."""
    keys = set(map(name_key, header))
    return name_key(name) == "id" and bool(keys & {"完了時刻", "completiontime"})


def is_moodle_response(name: str, header: Iterable[str]) -> bool:
    """In such a column, "-" stands for no response."""
    return bool(_RESPONSE.fullmatch(name_key(name))) and any(
        key in _STATE or key.startswith(("評点/", "grade/")) for key in map(name_key, header)
    )


def is_state(name: str) -> bool:
    return name_key(name) in _STATE


def is_start_time(name: str) -> bool:
    return name_key(name) in _START


def is_unfinished(state: str) -> bool:
    return name_key(state) in _UNFINISHED


def is_qualtrics_import_row(row: Sequence[str]) -> bool:
    return any(cell.startswith('{"ImportId"') for cell in row)


def is_qualtrics_label_row(above: Sequence[str], row: Sequence[str]) -> bool:
    """Qualtrics' workbooks have the row of questions, but not the row of import IDs."""
    return any(
        name in ("ResponseId", "StartDate") and name_key(label) in _QUALTRICS_LABELS
        for name, label in zip(above, row, strict=False)
    )
