"""Check this installation, and each model in its models folder."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from inference.cli.failures import show
from inference.errors import UserError
from inference.language import localized


def run() -> None:
    from tempfile import TemporaryDirectory

    from gui import checks
    from inference.model.library import models_folder

    models = sorted(filter(Path.is_dir, models_folder().glob("[!.]*")))
    with TemporaryDirectory(prefix="marutsuke-", ignore_cleanup_errors=True) as name:
        folder = Path(name, "動作 確認")
        folder.mkdir()
        listed: dict[str, Callable[[], str]] = {
            localized("Program files", "プログラム"): checks.modules,
            localized("Sheets", "シートの読み書き"): partial(checks.sheets, folder),
            localized("Japanese dictionary", "日本語の辞書"): checks.dictionary,
            localized("Exam files", "採点ファイル"): partial(checks.exam_file, folder),
            localized("Window and PDF", "画面と PDF"): partial(checks.window, folder),
        }
        for model in models:
            listed[f"{localized('Model', 'モデル')} {model.name}"] = partial(checks.model, model)
        passed, lines = map(list, zip(*map(_outcome, listed, listed.values()), strict=True))
    if not models:
        place = models_folder()
        lines.append(localized(f"No model is in {place}.", f"{place} にモデルはありません。"))
    report = "\n".join(lines)
    if not all(passed):
        raise UserError(
            f"{report}\nThe check failed. Copy what is damaged again, as a whole folder.",
            f"{report}\n問題が見つかりました。壊れているものをフォルダーごとコピーし直してください。",
        )
    (print if sys.stdout else show)(f"{report}\n{localized('All is well.', '問題はありません。')}")


def _outcome(name: str, check: Callable[[], str]) -> tuple[bool, str]:
    try:
        note = check()
    except Exception as error:  # the checks use made-up answers, so the text can be shown
        cause = error if isinstance(error, UserError) else repr(error)
        return False, f"{localized('FAILED', '異常')}  {name}: {cause}"
    return True, f"{localized('ok', '正常')}  {name}{note and f' ({note})'}"
