import os
import shlex

import pytest

from suave_env.cli.main import main


@pytest.fixture
def suave(tmp_path, monkeypatch, capsys):
    """Runs a command line in an empty folder, checks its exit status, and returns its output."""
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        with pytest.raises(SystemExit) as ended:
            main(shlex.split(line.replace(os.sep, "/")))  # `shlex` drops backslashes
        printed = capsys.readouterr()
        assert ended.value.code == status, printed
        return printed

    return run
