from functools import cache


@cache
def column_letters(column: int) -> str:
    before, letter = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + letter)
