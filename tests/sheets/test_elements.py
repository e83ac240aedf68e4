from io import BytesIO
from xml.etree.ElementTree import ParseError

import pytest

from inference.sheets.formats import elements as walking

XML = (
    "<book><skip><deep/></skip><sheet n='1'><row>一<c>a</c></row><group><row>二<row/></row></group>"
    "</sheet><sheet n='2'><row>三</row></sheet></book>"
).encode()


@pytest.mark.parametrize("chunk", [1, 7, 50, 1000])
def test_elements_come_whole_and_in_order_wherever_a_chunk_ends(monkeypatch, chunk):
    monkeypatch.setattr(walking, "_CHUNK", chunk)
    found = walking.elements(BytesIO(XML), ["row"], ends=["sheet"])
    seen = [element.get("n") or "".join(element.itertext()) for element in found]
    assert seen == ["一a", "二", "1", "三", "2"]


def test_a_part_that_is_cut_short_is_not_taken_for_whole():
    with pytest.raises(ParseError):
        list(walking.elements(BytesIO(XML[:-20]), ["row"]))
