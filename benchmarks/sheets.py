"""Time the sheet reader and writers, and the refusal of files past the limits.

    python benchmarks/sheets.py [--rows 10000 100000] [--formats csv xlsx excel ods] [--refusals]

Each figure is the CPU time of a fresh process under a 2 GB cap, imports included. Linux only.
The format `excel` has shared strings, as Excel writes them, and `xlsx` is our own, with strings in
the cells; `ods` and `xls` are made by LibreOffice.
"""

import argparse
import random
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

HEADER = ["受験番号", "氏名", "組", "解答", "A", "B", "C", "D", "合計", "備考"]
SENTENCE = "空気 が 冷え て 露点 に 達し 水蒸気 は 凝結 する ため 気温 飽和 量 の 表面 、"
WORDS = SENTENCE.split()
MEMORY_CAP = 2 * 10**9


def rows(count: int) -> Iterator[list[str | int]]:
    """Ten columns, with an answer of about 60 characters."""
    chance = random.Random(0)
    for number in range(count):
        scores = chance.choices(range(3), k=4)
        answer = "".join(chance.choices(WORDS, k=33))
        yield [
            f"{number:07}",
            f"受験者{number}",
            f"{number % 9}組",
            answer,
            *scores,
            sum(scores),
            "済",
        ]


def write(path: Path, count: int) -> None:
    from inference.sheets.writer import write_table

    write_table(path, HEADER, rows(count))


def read(path: Path) -> None:
    from inference.errors import UserError
    from inference.sheets.reader import read_table

    try:
        table = read_table(path, "受験番号", ["解答", "A"])
        print(f"{len(table.texts('解答')):,} answers, {len(table.numbers('A')):,} scores", end="")
    except UserError as error:
        print(error, end="")


def measure(label: str, *arguments: object) -> None:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, __file__, "--step", *map(str, arguments)]
    printed = subprocess.check_output(command, text=True).strip()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(f"{label:26} {seconds:6.2f} s  {printed[:130]}", flush=True)


def step(action: str, path: str, count: str = "0") -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    write(Path(path), int(count)) if action == "write" else read(Path(path))
    peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    print(f" [{int(peak) // 1000} MB]")


def save_like_excel(path: Path, count: int) -> None:
    import xlsxwriter

    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, HEADER)
        for number, row in enumerate(rows(count), start=1):
            sheet.write_row(number, 0, row)


def time_format(folder: Path, name: str, count: int) -> None:
    path = folder / f"answers.{name}"
    if name in ("csv", "xlsx"):
        measure(f"write {name} {count:,}", "write", path, count)
    elif name == "excel":
        save_like_excel(path, count)
    else:
        write(folder / "answers.xlsx", count)
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        convert = ["soffice", profile, "--headless", "--convert-to", name, "answers.xlsx"]
        subprocess.run(convert, cwd=folder, check=True, capture_output=True)
    measure(f"read {name} {count:,}", "read", path)


def time_refusals(folder: Path) -> None:
    from inference.sheets.writer import write_table

    for suffix in ("csv", "xlsx"):
        path = folder / f"long.{suffix}"
        write_table(
            path, ["受験番号", "解答", "A"], ([str(n), "露点", 1] for n in range(1_000_001))
        )
        measure(f"1,000,001 rows, {suffix}", "read", path)
    (folder / "line.csv").write_text("受験番号,解答,A\n1," + "a" * 300_000_000, encoding="utf-8")
    measure("300 MB answer", "read", folder / "line.csv")
    (folder / "empty.csv").write_text("\n" * 300_000_000)
    measure("300 MB of line ends", "read", folder / "empty.csv")
    with (
        ZipFile(folder / "bomb.xlsx", "w", ZIP_DEFLATED) as archive,
        archive.open("xl/sharedStrings.xml", "w") as part,
    ):
        part.writelines(b"<si/>" * 1_000_000 for _ in range(190))
    measure("unpacks to 950 MB", "read", folder / "bomb.xlsx")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="*", default=[30, 10_000, 100_000])
    parser.add_argument("--formats", nargs="+", default=["csv", "xlsx", "excel"])
    parser.add_argument("--refusals", action="store_true")
    parser.add_argument("--step", nargs="+", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.step:
        step(*args.step)
        return
    with tempfile.TemporaryDirectory() as folder:
        for name in args.formats:
            for count in args.rows:
                time_format(Path(folder), name, count)
        if args.refusals:
            time_refusals(Path(folder))


if __name__ == "__main__":
    main()
