import os
import subprocess
import sys

import pytest

from louvor.cli.main import COMMANDS
from louvor.errors import UsageError
from louvor.storage import atomic_file, atomic_folder, refuse_overwrite

HEAVY = {"torch", "transformers", "gradio", "datasets", "sklearn", "scipy", "numpy", "pyarrow"}


@pytest.mark.parametrize("command", COMMANDS)
def test_help_imports_nothing_heavy(command):
    code = f"import sys; sys.modules.update(dict.fromkeys({HEAVY})); from louvor.cli.main import main; main()"
    result = subprocess.run([sys.executable, "-c", code, command, "--help"], capture_output=True, text=True)
    assert result.returncode == 0 and result.stdout.startswith(f"usage: louvor {command}"), result.stderr


def test_a_command_names_the_extra_that_it_lacks(cli, monkeypatch, sample_corpus, tmp_path):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.delitem(sys.modules, "louvor.training.distill", raising=False)
    result = cli("distill", sample_corpus, "--teacher", "x", "-o", tmp_path)
    assert result.code == 2 and result.err.endswith('pip install "louvor[train]"\n')


@pytest.mark.parametrize("args", [[], ["nothing"], ["classify"]])
def test_wrong_use_exits_with_2(cli, args):
    result = cli(*args)
    assert result.code == 2 and result.err.splitlines()[1:] == [f"See: {result.err.split(':')[0]} --help"]


@pytest.mark.parametrize("command", ["train -o model", "evaluate", "compare"])
def test_a_missing_corpus_gets_the_command_that_builds_it(cli, monkeypatch, tmp_path, command):
    monkeypatch.chdir(tmp_path)
    assert "louvor corpus build -o" in cli(*command.split()).err


def test_a_spreadsheet_in_place_of_a_corpus_gets_the_way_on(cli, tmp_path):
    (table := tmp_path / "my songs.csv").write_text("letra,label\nTe adoro Senhor,1\n")
    assert f'louvor corpus build --from "{table}"' in cli("train", table, "-o", tmp_path / "model").err
    assert "name a built corpus after it" in cli("evaluate", table, "--baseline").err


@pytest.mark.parametrize("command", [["evaluate"], ["compare", "--models", "keywords", "--fresh"]])
def test_files_are_written_though_nobody_reads_the_output(sample_corpus, tmp_path, command):
    line = [sys.executable, "-u", "-m", "louvor", *command, sample_corpus, "-o", tmp_path / "out"]
    with subprocess.Popen(line, stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert process.returncode == 0 and list((tmp_path / "out").glob("*.json"))


@pytest.mark.parametrize("writer", ["atomic_file", "atomic_folder"])
def test_a_rerun_removes_what_a_killed_run_left(tmp_path, writer):
    opening = (
        f"import os, pathlib, louvor.storage as s\nwith s.{writer}(pathlib.Path('out')) as d: d.touch(); "
    )
    subprocess.run([sys.executable, "-c", opening + "os._exit(9)"], cwd=tmp_path)
    assert len(list(tmp_path.glob(".draft-*"))) == 1
    (alive := tmp_path / f".draft-{os.getpid()}-out").touch()
    subprocess.run([sys.executable, "-c", opening + "pass"], cwd=tmp_path, check=True)
    assert set(tmp_path.iterdir()) == {tmp_path / "out", alive}


def test_a_failed_write_leaves_what_was_there(tmp_path):
    (old := tmp_path / "result").write_text("old")
    with pytest.raises(OSError, match="full"), atomic_file(old) as draft:
        draft.write_text("half")
        raise OSError("full")
    with pytest.raises(OSError, match="full"), atomic_folder(tmp_path) as folder:
        (folder / "result").write_text("half")
        raise OSError("full")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("name", ["result.csv", "result.xlsx", "model"])
def test_a_full_disk_gets_one_line_that_names_the_output(sample_corpus, tiny_model, tmp_path, name):
    resource = pytest.importorskip("resource")
    command = ["train", "--base", tiny_model, "--max-steps", "1"] if name == "model" else ["classify"]
    done = subprocess.run(
        [sys.executable, "-m", "louvor", *command, sample_corpus, "-o", tmp_path / name],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert done.stderr.splitlines()[-1].startswith(f"louvor: {tmp_path / name}")
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_a_replaced_folder_keeps_the_users_own_files(tmp_path):
    for name in ("result", "stale", "notes"):
        (tmp_path / name).write_text("old")
    with atomic_folder(tmp_path, owned=["stale"]) as folder:
        (folder / "result").write_text("new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"result": "new", "notes": "old"}
    with pytest.raises(UsageError, match="would replace"):
        refuse_overwrite(tmp_path, [tmp_path / "notes"])
