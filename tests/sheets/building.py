"""Sheets for the tests, written by other libraries than the one under test."""

import csv
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl

from inference.sheets.reader import ReadOptions, preview_sheet, read_table

SAVED = Path(__file__).parent / "saved"
HEADER = ["受験番号", "解答"]
ROWS = [["00101", "空気が冷えたから。"], ["00102", "露点に達したため。"]]
ANSWERS = dict(ROWS)


def text_file(folder, rows, *, encoding="utf-8", delimiter=","):
    path = folder / "答案.csv"
    with path.open("w", encoding=encoding, newline="") as stream:
        csv.writer(stream, delimiter=delimiter).writerows(rows)
    return path


def raw_file(folder, content, name="答案.csv"):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def workbook(folder, rows, *, edit=None, **others):
    book = openpyxl.Workbook()
    book.active.title = "答案"
    for name, sheet_rows in {"答案": rows, **others}.items():
        sheet = book[name] if name in book else book.create_sheet(name)
        for row in sheet_rows:
            sheet.append([None if cell == "" else cell for cell in row])
    if edit:
        edit(book.active)
    book.save(folder / "答案.xlsx")
    return folder / "答案.xlsx"


def with_part(path, name, change):
    """Rewrite one part of a zipped workbook."""
    with ZipFile(path) as archive:
        parts = {part: archive.read(part) for part in archive.namelist()}
    parts[name] = change(parts[name].decode()).encode()
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for part, content in parts.items():
            archive.writestr(part, content)
    return path


def ods_file(folder, rows_xml):
    namespaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    path = folder / "答案.ods"
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {namespaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="答案">{ods_row(*map(ods_cell, HEADER))}{rows_xml}'
            "</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return path


def ods_row(*cells, attributes=""):
    return f"<table:table-row {attributes}>{''.join(cells)}</table:table-row>"


def ods_cell(text=None, attributes=""):
    paragraph = "" if text is None else f"<text:p>{text}</text:p>"
    return f"<table:table-cell {attributes}>{paragraph}</table:table-cell>"


def read(path, options=None, **named):
    return read_table(path, "受験番号", ["解答"], options or ReadOptions(**named))


def answers(path, options=None, **named):
    table = read(path, options, **named)
    return dict(zip(table.ids, table.texts("解答"), strict=True))


def guessed(path):
    table = preview_sheet(path).tables[0]
    return table.id_column, table.answer_columns
