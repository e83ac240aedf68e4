"""Only the Qt plug-ins that the window uses. Others bring in QtNetwork or GPL code."""

import re
from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

_USED = re.compile(
    r"(lib)?(q(windows|cocoa|xcb|wayland|offscreen|svg|svgicon)|(ibus|compose)\w+|xdg-shell|bradient)"
)

hiddenimports, binaries, datas = add_qt6_dependencies(__file__)
binaries = [(source, place) for source, place in binaries if _USED.fullmatch(Path(source).stem)]
