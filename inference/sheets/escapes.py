"""How text stays text in a CSV file and in a workbook, and how it is got back."""

import re
import unicodedata

ERROR_VALUE = r"#(?:N/A|REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:5\d\d"

# What a spreadsheet would not take for text. Apostrophes in front count too, so that adding one
# can always be undone. A signed number is harmless, and scripts want it bare.
_NOT_TEXT = re.compile(
    rf"[ ']*(?:(?![+-][0-9]+(?:\.[0-9]+)?\Z)[^\S ]*[=+\-@＝＋－＠]|[\t\r]|(?:{ERROR_VALUE})\Z)"
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_XML_CODES = re.compile("(?:_x[0-9A-Fa-f]{4}_)+")
_DECOMPOSED = re.compile(".[\u0300-\u036f\u3099\u309a\u1160-\u11ff]+")


def as_typed(cell: str) -> str:
    """Without what saving adds: other line ends, padding spaces, and macOS's split が."""
    text = composed(str(cell).strip(" "))
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def composed(text: str) -> str:
    """NFC on the whole text would also replace the old forms of kanji, such as 神 with 神."""
    if unicodedata.is_normalized("NFC", text):
        return text
    return _DECOMPOSED.sub(lambda found: unicodedata.normalize("NFC", found[0]), text)


def encodable(text: str) -> str:
    """Half a surrogate pair is no character, and no file or database will take it."""
    return _SURROGATE.sub("\ufffd", text)


def guard_csv(text: str) -> str:
    return "'" + text if _NOT_TEXT.match(text) else text


def unguard_csv(text: str) -> str:
    return text[1:] if text.startswith("'") and _NOT_TEXT.match(text, 1) else text


def unescape_xlsx(text: str) -> str:
    """Decode `_x000D_` and its like, which openpyxl leaves as they are."""
    return _XML_CODES.sub(_decode_units, text) if "_x" in text else text


def _decode_units(found: re.Match[str]) -> str:
    units = bytes.fromhex(found[0].replace("_x", "").replace("_", ""))
    return units.decode("utf-16-be", errors="replace")
