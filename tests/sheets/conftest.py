from functools import partial

import pytest

from tests.sheets.building import text_file, workbook


@pytest.fixture(params=[text_file, workbook], ids=["csv", "xlsx"])
def sheet(request, tmp_path):
    """Saves rows, once as text and once as a workbook."""
    return partial(request.param, tmp_path)
