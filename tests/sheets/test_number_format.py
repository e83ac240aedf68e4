import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference.sheets.formats.number_format import BUILT_IN, show_number, show_text


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (101, "00000", "00101"),
        (1234567, "00000", "1234567"),
        (1010023, "000\\-0000", "101-0023"),
        (7, '"A"000', "A007"),
        (7, "\\E000", "E007"),
        (7, '"第"0"番"', "第7番"),
        (7, '"No."General', "No.7"),
        (101, "0_);[Red]\\(0\\)", "101"),
        (-3, "0_);[Red]\\(0\\)", "(3)"),
        (-3, "0.0", "-3.0"),
        (101, "[DBNum3][$-411]0000", "０１０１"),
        (101, "@", "101"),
        (1234567, "#,##0", "1,234,567"),
        (1234, '_ * #,##0_ ;_ * \\-#,##0_ ;_ * "-"_ ;_ @_ ', "1,234"),
        (2.5, "0", "3"),
        (0.5, "0.0#", "0.5"),
        (0.125, "0.0%", "12.5%"),
        (0.1 + 0.2, "General", "0.3"),
        (202700000001, "General", "202700000001"),
        (1.5, "# ?/?", "1 1/2"),
        (12345, "0.00E+00", "1.23E+04"),
        (12345, "[<=999]000;000\\-00", "123-45"),
        (0, "#", "0"),
        (5, ";;;", "5"),
        (46389, "yyyy/m/d h:mm", "2027/1/2 0:00"),
        (46389.5625, "yyyy\\-mm\\-dd hh:mm:ss", "2027-01-02 13:30:00"),
        (46389, 'm"月"d"日"(aaa)', "1月2日(土)"),
        (46389, BUILT_IN[56], "1月2日"),
        (0.5625, "h:mm AM/PM", "1:30 PM"),
        (1.25, "[h]:mm", "30:00"),
    ],
)
def test_a_number_is_shown_as_in_excel(value, code, shown):
    assert show_number(float(value), code) == shown


def test_dates_of_old_macs():
    assert show_number(44927.0, "yyyy/m/d", from_1904=True) == "2027/1/2"


def test_a_text_format_adds_its_literals():
    assert show_text("101", '"A-"@') == "A-101"
    assert show_text("101", "00000") == "101"


@given(st.integers(0, 10**14), st.integers(1, 15))
def test_zeros_pad_like_zfill(number, width):
    assert show_number(float(number), "0" * width) == str(number).zfill(width)


@given(st.floats(), st.text('0#?.,%/;"\\[]<=E+-ymdhs@_* ', max_size=12))
def test_no_format_fails_or_hides_a_number(value, code):
    assert show_number(value, code).strip()
