"""Commands amid closed pipes, old consoles, Ctrl-C, and folders that cannot be written."""

import io
import os
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

import pytest

from suave_env.balance import study
from suave_env.cli.main import main

STUDY = ["balance", "--level=1", "--agent=idle", "--episodes=1"]
MISSED = ["balance", "--check", "--level=1", "--episodes=20", "--set=levels.1.time_limit=0.1"]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(study, "write_report", lambda *given: given[-1].touch())  # for speed


def status_of(*arguments):
    with pytest.raises(SystemExit) as ended:
        main(arguments)
    return ended.value.code


def forbid_writing_in(folder, monkeypatch):
    """Permissions would not do, since the tests may run as root."""
    touch = Path.touch

    def guarded(path):
        if path.resolve().parent == folder.resolve():
            raise PermissionError(13, "Permission denied", str(path))
        touch(path)

    monkeypatch.setattr(Path, "touch", guarded)


@pytest.mark.parametrize(("command", "status"), [(["config"], 0), (STUDY, 0), (MISSED, 1)])
def test_a_closed_pipe_changes_neither_the_work_nor_the_status(command, status, monkeypatch):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w", encoding="utf-8") as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        patch.setattr(sys, "stderr", pipe)
        assert status_of(*command) == status
    assert Path("reports/balance-1/summary.json").exists() == (command[0] == "balance")


def printed_on_windows(*arguments):
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "cp1252")) as out:
        assert status_of(*arguments) == 0
    return out.buffer.getvalue()


def test_what_a_console_cannot_encode_is_escaped():
    assert rb"Report: \u0141aba" in printed_on_windows(*STUDY, "--out=Łaba")


def test_a_config_is_printed_as_utf_8_on_any_console():
    assert "łucznik".encode() in printed_on_windows("config", "--set=enemies.łucznik.like=sniper")


def test_a_study_in_a_folder_that_cannot_be_written_goes_to_a_temporary_one(
    tmp_path, tmp_path_factory, monkeypatch, capsys
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path_factory.mktemp("temporary")))
    forbid_writing_in(tmp_path, monkeypatch)
    assert status_of(*STUDY) == 0
    out, err = capsys.readouterr()
    report = Path(re.search("Report: (.+)", out)[1])
    assert report.is_file()
    assert report.is_relative_to(tempfile.tempdir)
    assert err.count("reports cannot be written (Permission denied)") == 1
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "command",
    [
        [*STUDY, "--out=new/study"],
        ["train", "--out=new/run"],
        ["watch", "--agent=idle", "--video=new/run.mp4"],
        ["watch", "--agent=idle", "--save=run.replay"],
    ],
)
def test_a_named_place_that_cannot_be_written_is_refused(command, tmp_path, monkeypatch, capsys):
    forbid_writing_in(tmp_path, monkeypatch)
    assert status_of(*command) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert "cannot be written: Permission denied" in err


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it cannot send Ctrl-C to one process")
def test_ctrl_c_stops_a_busy_study_and_says_how_to_go_on(tmp_path):
    (tmp_path / "stuck.py").write_text(
        "import threading\n"
        "class Bot:\n"
        "    def __init__(self, env): pass\n"
        "    def predict(self, *_, **__):\n"
        "        print('thinking', flush=True)\n"
        "        threading.Event().wait()\n",
        encoding="utf-8",
    )
    (tmp_path / "home").touch()  # so that Matplotlib has nowhere to keep its cache
    command = ["balance", "--level=1", "--agent=stuck.py:Bot", "--out=my study"]
    with subprocess.Popen(
        [sys.executable, "-m", "suave_env", *command],
        env=os.environ | {"MPLCONFIGDIR": str(tmp_path / "home"), "TMPDIR": str(tmp_path)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            assert process.stdout.readline() == "thinking\n"
            process.send_signal(signal.SIGINT)
            _, err = process.communicate(timeout=120)
        finally:
            process.kill()
    assert process.returncode == 130
    assert err == "Stopped. To go on, run this again with --out 'my study'\n"
