import pytest

from inference.cli.failures import run_command

ANSWER = "露点に達したから"


def crash():
    try:
        float(ANSWER)
    except ValueError as error:
        raise KeyError(ANSWER) from error


def test_a_crash_says_where_and_quotes_nothing(capsys, monkeypatch):
    monkeypatch.delenv("MARUTSUKE_TRACEBACK", raising=False)
    assert run_command(crash) == 70
    printed = "".join(capsys.readouterr())
    assert "KeyError" in printed
    assert "confidentiality/test_crashes.py:12 crash" in printed
    assert ANSWER not in printed


def test_a_developer_can_ask_for_the_exception(monkeypatch):
    monkeypatch.setenv("MARUTSUKE_TRACEBACK", "1")
    with pytest.raises(KeyError):
        run_command(crash)


def test_a_native_crash_would_dump_no_memory():
    resource = pytest.importorskip("resource")
    limits = []
    run_command(lambda: limits.append(resource.getrlimit(resource.RLIMIT_CORE)))
    assert limits == [(0, 0)]
