"""How large a sheet may be. Together these keep the reader under 2 GB."""

from inference.errors import UserError

MAX_ROWS = 1_000_000
MAX_COLUMNS = 16_384
MAX_CELLS = 12_000_000
MAX_CHARACTERS = 32_767
MAX_COLUMN_CHARACTERS = 200_000_000
MEGABYTE = 1_000_000
MAX_FILE_BYTES = 400 * MEGABYTE
MAX_JSON_BYTES = 100 * MEGABYTE
MAX_UNPACKED_BYTES = 1000 * MEGABYTE
MAX_ROW_BYTES = 16 * MEGABYTE
# Real workbooks unpack to 5 to 50 times their size. Small ones may do as they like.
MAX_PACKING_RATIO = 300
ANY_RATIO_BYTES = 50 * MEGABYTE


def excel_length(text: str) -> int:
    """Excel counts a character outside the basic plane, such as 𠮷, as two."""
    return len(text.encode("utf-16-le", errors="replace")) // 2


def is_overlong(text: str) -> bool:
    return len(text) > MAX_CHARACTERS // 2 and excel_length(text) > MAX_CHARACTERS


def too_large(english: str, japanese: str) -> UserError:
    return UserError(
        f"The file is past the limit of {english}. Split it, or delete what is not needed.",
        f"ファイルが上限（{japanese}）を超えています。分割するか、不要な部分を削除してください。",
    )


def check_rows(count: int) -> None:
    """`count` includes the header."""
    if count > MAX_ROWS + 1:
        raise too_large(f"{MAX_ROWS:,} rows", f"{MAX_ROWS:,} 行")


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise too_large(f"{MAX_COLUMNS:,} columns", f"{MAX_COLUMNS:,} 列")


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise too_large(f"{MAX_CELLS:,} cells", f"{MAX_CELLS:,} セル")


def check_column_characters(count: int) -> None:
    """A workbook stores a text once, however many cells show it."""
    if count > MAX_COLUMN_CHARACTERS:
        most = f"{MAX_COLUMN_CHARACTERS:,}"
        raise too_large(f"{most} characters a column", f"1 列 {most} 文字")


def check_bytes(count: int, limit: int) -> None:
    if count > limit:
        raise too_large(f"{limit // MEGABYTE} MB", f"{limit // MEGABYTE} MB")


def check_row_bytes(count: int) -> None:
    if count > MAX_ROW_BYTES:
        size = MAX_ROW_BYTES // MEGABYTE
        raise too_large(
            f"{size} MB a row and {MAX_CHARACTERS:,} characters a cell",
            f"1 行 {size} MB、1 セル {MAX_CHARACTERS:,} 文字",
        )


def check_unpacked(unpacked: int, packed: int) -> None:
    limit = min(MAX_UNPACKED_BYTES, max(ANY_RATIO_BYTES, packed * MAX_PACKING_RATIO))
    if unpacked > limit:
        size, most = unpacked // MEGABYTE, limit // MEGABYTE
        raise UserError(
            f"The workbook unpacks to {size:,} MB, past the limit of {most:,} MB for a file of "
            "its size. Copy the answers into a new workbook, or save them as CSV.",
            f"展開すると {size:,} MB になり、上限（この大きさのファイルでは {most:,} MB）を"
            "超えます。解答を新しいブックにコピーするか、CSV で保存してください。",
        )
