"""Show a stored date as Excel does. A typed 1-2 or 3/4 is stored as one."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

DATE_TOKEN = r"AM/PM|\[h+\]|y+|m+|d+|h+|s+|a{3,4}|g*e+"

_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"


def show_date(serial: float, parts: Sequence[tuple[str, str]]) -> str | None:
    """`parts` holds each token of the format, with what it prints if it is no date field."""
    if not 0 <= serial < 2_958_465:
        return None
    # Excel counts a 29 February 1900.
    moment = datetime(1899, 12, 30) + timedelta(days=serial < 60, seconds=round(serial * 86400))
    tokens = [token.lower() for token, _ in parts]
    fields = [(at, t.lstrip("[")[0]) for at, t in enumerate(tokens) if re.match(r"\[?[ymdhs]", t)]
    minutes = {
        at
        for n, (at, _) in enumerate(fields)
        if (n and fields[n - 1][1] == "h") or (n + 1 < len(fields) and fields[n + 1][1] == "s")
    }
    shown = _fields(moment, serial, twelve_hours="am/pm" in tokens)
    return "".join(
        f"{moment.minute:0{len(token)}}"
        if at in minutes and token in ("m", "mm")
        else shown.get(token, parts[at][1])
        for at, token in enumerate(tokens)
    )


def _fields(moment: datetime, serial: float, *, twelve_hours: bool) -> dict[str, str]:
    hour = (moment.hour % 12 or 12) if twelve_hours else moment.hour
    counts = {"m": moment.month, "d": moment.day, "h": hour, "s": moment.second}
    month, day = _MONTHS.split()[moment.month - 1], _DAYS.split()[moment.weekday()]
    weekday = "月火水木金土日"[moment.weekday()]
    return {
        **{letter * n: f"{count:0{n}}" for letter, count in counts.items() for n in (1, 2)},
        # The year of an era is given in the common era.
        **dict.fromkeys(["yyyy", "yyy", "e", "ee", "ge", "gge", "ggge", "gggee"], str(moment.year)),
        **dict.fromkeys(["yy", "y"], f"{moment.year % 100:02}"),
        **dict.fromkeys(["[h]", "[hh]"], str(round(serial * 86400) // 3600)),
        **{"mmm": month[:3], "mmmm": month, "ddd": day[:3], "dddd": day},
        **{"aaa": weekday, "aaaa": f"{weekday}曜日", "am/pm": "AM" if moment.hour < 12 else "PM"},
    }
