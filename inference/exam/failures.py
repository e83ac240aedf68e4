"""What to tell a grader when the exam file cannot be read or written."""

import sqlite3
from pathlib import Path

from inference.errors import UserError


class CannotWrite(UserError):
    """The file or its folder is read-only."""


def damaged(path: Path) -> UserError:
    return UserError(
        f"{path} is not a Marutsuke exam file, or it is damaged. Choose another file or a backup.",
        f"{path} は Marutsuke の採点ファイルではないか、壊れています。"
        "別のファイルかバックアップを選んでください。",
    )


def missing(path: Path) -> UserError:
    return UserError(
        f"There is no exam file at {path}. Check the name, and that its drive is connected.",
        f"採点ファイル {path} が見つかりません。名前とドライブの接続を確認してください。",
    )


def gone(path: Path) -> UserError:
    return UserError(
        f"{path} has been moved, replaced or disconnected, so the last change was not saved. "
        "Put it back, or open it again where it is now.",
        f"{path} が移動、置き換え、または切断されたため、最後の操作を保存できませんでした。"
        "元の場所に戻すか、開き直してください。",
    )


def newer(path: Path, version: int) -> UserError:
    return UserError(
        f"{path} has format {version}, from a newer Marutsuke. Update Marutsuke.",
        f"{path} は新しい版（形式 {version}）で作られています。Marutsuke を更新してください。",
    )


def in_use(path: Path, holder: str) -> UserError:
    return UserError(
        f"{path} is already open ({holder or 'in another program'}). Close it there first. "
        "To mark at the same time, hand out a packet.",
        f"{path} はすでに開かれています（{holder or '別のプログラム'}）。"
        "先にそちらを閉じてください。同時に採点するには、分担ファイルを配ってください。",
    )


def explain(path: Path, error: sqlite3.Error) -> UserError:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_FULL:
            return UserError(
                f"The disk that holds {path} is full, so the last change was not saved. "
                "Everything before it is safe. Free some space and try again.",
                f"{path} のあるディスクがいっぱいで、最後の操作を保存できませんでした。"
                "それまでの採点は保存されています。空き容量を増やしてやり直してください。",
            )
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return CannotWrite(
                f"{path} or its folder is read-only or has been moved, so marks cannot be saved. "
                "Copy the file to a folder that you can write to, and open it there.",
                f"{path} またはそのフォルダーが読み取り専用か、移動されたため、"
                "採点を保存できません。書き込めるフォルダーにコピーして開いてください。",
            )
        case sqlite3.SQLITE_IOERR:
            return UserError(
                f"The drive that holds {path} is full or not responding, so the last change was "
                "not saved. Everything before it is safe. Check the drive and try again.",
                f"{path} のあるドライブがいっぱいか応答しないため、"
                "最後の操作を保存できませんでした。"
                "それまでの採点は保存されています。ドライブを確認してやり直してください。",
            )
    return damaged(path)
