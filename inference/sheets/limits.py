MAX_CHARACTERS = 32_767


def excel_length(text: str) -> int:
    """Excel counts a character outside the basic plane, such as 𠮷, as two."""
    return len(text.encode("utf-16-le", errors="replace")) // 2
