import argparse
import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from louvor.cli import classify
from louvor.inference.prediction import Prediction
from louvor.results.rows import FIELDS
from louvor.songs.readers.tables import read_table

EXAMPLES = Path(__file__).parents[2] / "examples" / "songs"
WORDS = "Eu Te louvo, Senhor, pela chuva no quintal\n\nTu és santo, meu Deus, e não há outro igual"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "a.txt").write_text(WORDS, encoding="utf-8")
    return tmp_path


def rows_of(result):
    return [json.loads(line) for line in result.out.splitlines()]


def test_the_examples_classify(cli):
    result = cli("classify", EXAMPLES)
    assert (result.code, result.err) == (0, "")
    assert "Barco de Papel" in result.out and "Songs judged: 9 of 10" in result.out


def test_portuguese_is_for_people_and_not_for_programs(cli, folder, monkeypatch):
    monkeypatch.setenv("LC_ALL", "pt_BR.UTF-8")
    assert "classificação" in cli("classify", folder).out
    assert "Songs judged" in cli("classify", folder, "--lang", "en").out
    result = cli("classify", folder, "--format", "csv")
    assert result.out.splitlines()[0] == ",".join(FIELDS) and "Músicas avaliadas: 1 de 1" in result.err


def test_songs_that_can_not_be_judged_keep_their_rows(cli):
    texts = [
        "",
        "G  D  Em  C",
        "You are the lamp of my road and I will sing",
        "Señor, yo quiero cantar con el pueblo, eres mi Dios",
        "Aleluia, aleluia, hosana, hosana",
        "Te louvo, Jesus",
    ]
    result = cli(
        "classify", "-", "--format", "jsonl", stdin="\n".join(json.dumps({"letra": t}) for t in texts)
    )
    rows = rows_of(result)
    assert result.code == 0 and [row["letra"] for row in rows] == texts
    assert [row["note"] for row in rows] == [
        "empty", "chords only", "not Portuguese (English)", "not Portuguese (Spanish)", None, None,
    ]  # fmt: skip
    assert [row["label"] is None for row in rows] == [True] * 4 + [False] * 2


def test_a_broken_file_gives_exit_1_and_the_other_rows(cli, folder):
    (folder / "0.json").write_text("{")
    (folder / "b.mp3").write_bytes(b"ID3")
    result = cli("classify", folder, "--format", "jsonl")
    assert result.code == 1 and [row["title"] for row in rows_of(result)] == ["a"]
    assert "0.json: it is not valid JSON" in result.err and "b.mp3" in result.err


def test_an_earlier_output_stays_when_nothing_can_be_read(cli, tmp_path):
    (tmp_path / "r.csv").write_text("old")
    assert cli("classify", tmp_path / "nada.txt", "-o", tmp_path / "r.csv").code == 1
    assert (tmp_path / "r.csv").read_text() == "old"


def test_the_output_never_replaces_songs(cli, folder):
    table = folder / "songs.csv"
    table.write_text("letra\nTe louvo\n")
    for source, output in ((table, table), (folder, table), (folder, folder / "a.txt")):
        result = cli("classify", source, "-o", output)
        assert result.code == 2 and "would replace" in result.err
    assert table.read_text() == "letra\nTe louvo\n"


def test_results_in_the_input_folder_are_not_read_as_songs(cli, folder):
    for name in ("z.csv", "z.xlsx", "z.csv", "z.xlsx", "z.jsonl"):
        assert cli("classify", folder, "-o", folder / name, "--keep-lyrics", "--lang", "pt").code == 0
        assert [row["text"] for row in read_table(folder / name, ["id"])] == [WORDS]


def test_explanations_in_each_format(cli, folder):
    (row,) = rows_of(cli("classify", folder, "--explain", "--format", "jsonl"))
    stanzas, word = row["explanation"]["stanzas"], next(iter(row["explanation"]["words"]))
    assert [stanza["text"] for stanza in stanzas] == WORDS.split("\n\n")
    marks = [(stanza["text"], mark) for stanza in stanzas for mark in stanza["marks"]]
    assert marks and all(text[mark["start"] : mark["end"]] == mark["word"] for text, mark in marks)
    (cells,) = csv.DictReader(io.StringIO(cli("classify", folder, "--explain", "--format", "csv").out))
    assert word in cells["explanation"] and "\n" not in cells["explanation"]
    assert f"{word}]" in cli("classify", folder, "--explain").out.lower()


def test_a_script_can_bring_its_own_predictions(folder, capsys):
    parser = argparse.ArgumentParser()
    classify.add_arguments(parser)
    args = parser.parse_args([str(folder), "--format", "jsonl"])
    assert (
        classify.classify_with(lambda songs: ((song, Prediction("worship", 0.75)) for song in songs), args)
        == 0
    )
    assert json.loads(capsys.readouterr().out)["p_worship"] == 0.75


def test_a_redirected_run_ignores_its_own_file_and_imports_no_other_format(folder):
    heavy = {"torch", "pyarrow", "arro3", "python_calamine", "xlsxwriter", "defusedxml", "charset_normalizer"}
    code = f"import sys, louvor.cli.main as m; sys.exit(m.main() or sorted({heavy} & set(sys.modules)) or 0)"
    with (folder / "r.csv").open("w") as output:
        command = [sys.executable, "-c", code, "classify", str(folder), "--format", "csv"]
        result = subprocess.run(command, stdout=output, stderr=subprocess.PIPE)
    assert result.returncode == 0, result.stderr
    assert len((folder / "r.csv").read_text().splitlines()) == 2
