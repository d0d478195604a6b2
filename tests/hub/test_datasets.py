"""A published dataset loads, holds no lyrics unless asked to, and its card's command brings them back."""

import csv
import io
import json
import re
import shlex
import subprocess
import sys
import tarfile

import pyarrow.parquet as pq
import pytest
from datasets import load_dataset
from huggingface_hub import DatasetCard

from louvor.corpus.label_files import DATA
from louvor.corpus.own_songs import SAMPLE
from louvor.corpus.sources import URLS
from louvor.corpus.store import load_all, load_split

LYRICS = [json.loads(line)["text"] for line in SAMPLE.read_text(encoding="utf-8").splitlines()]


def write_table(path, *rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def everything_in(files):
    """All that the files say, with Parquet unpacked."""
    return "\n".join(
        str(pq.read_table(io.BytesIO(data)).to_pylist()) if name.endswith(".parquet") else data.decode()
        for name, data in files.items()
    )


def quoted_lines(text):
    return [line for lyric in LYRICS for line in lyric.splitlines() if len(line) > 30 and line in text]


def test_a_built_corpus_opens_by_its_card(sample_corpus, tmp_path):
    labelled = load_dataset(str(sample_corpus), cache_dir=tmp_path)
    assert {split: len(rows) for split, rows in labelled.items()} == {
        split: len(load_split(sample_corpus, split)) for split in ("train", "validation", "test")
    }
    assert len(load_dataset(str(sample_corpus), "all", cache_dir=tmp_path)["train"]) == len(
        load_all(sample_corpus)
    )
    text = DatasetCard.load(sample_corpus / "README.md").text
    for quality in ("Consistency", "Variety", "Representativeness", "Documentation", "Size"):
        assert f"### {quality}" in text
    assert "invented" in text
    assert "Vagalume" not in text
    assert not quoted_lines(text)


def test_it_goes_up_without_lyrics_and_loads(cli, hub, sample_corpus, tmp_path, files_in):
    assert cli("publish", "dataset", "conta/d", sample_corpus, "--dry-run", tmp_path / "dry").code == 0
    assert cli("publish", "dataset", "conta/d", sample_corpus).code == 0
    repo = hub.repos["dataset", "conta/d"]
    assert repo.private
    assert repo.files == files_in(tmp_path / "dry") | {".gitattributes": b""}
    assert not quoted_lines(everything_in(repo.files))
    for config in ("labelled", "all"):
        rows = load_dataset(str(tmp_path / "dry"), config, cache_dir=tmp_path / "cache")["train"]
        whole = load_dataset(str(sample_corpus), config, cache_dir=tmp_path / "cache")["train"]
        assert rows.to_list() == whole.remove_columns("text").to_list()
        assert rows.features["label"].names == ["not_worship", "worship"]
        assert "text" not in rows.features


def test_lyrics_go_up_only_on_a_claim_and_come_down_without_it(cli, hub, sample_corpus):
    assert cli("publish", "dataset", "conta/d", sample_corpus, "--i-hold-the-rights").code == 0
    repo = hub.repos["dataset", "conta/d"]
    assert quoted_lines(everything_in(repo.files))
    repo.files["labelled/extra.parquet"] = repo.files["all/train.parquet"]  # a split that the corpus has lost

    again = cli("publish", "dataset", "conta/d", sample_corpus)
    assert not quoted_lines(everything_in(repo.files))
    assert "history still holds the lyrics" in again.err


def test_a_dataset_with_lyrics_is_a_corpus_to_train_on(cli, sample_corpus, tmp_path):
    cli("publish", "dataset", "conta/d", sample_corpus, "--i-hold-the-rights", "--dry-run", tmp_path / "dry")
    assert load_split(tmp_path / "dry", "train") == load_split(sample_corpus, "train")


def test_own_unlabelled_songs_claim_nothing_and_leak_no_path(cli, tmp_path, files_in):
    rows = [(tmp_path / f"{n}" / "a.txt", tmp_path / "acervo", lyric) for n, lyric in enumerate(LYRICS[:3])]
    table = write_table(tmp_path / "songs.csv", ("id", "source", "text"), *rows)
    assert cli("corpus", "build", "--from", table, "-o", tmp_path / "corpus").code == 0
    (tmp_path / "corpus" / "all" / "mine.parquet").write_text("private")
    assert cli("publish", "dataset", "conta/d", tmp_path / "corpus", "--dry-run", tmp_path / "dry").code == 0

    files = files_in(tmp_path / "dry")
    assert set(files) == {"README.md", "all/train.parquet"}
    assert tmp_path.name not in everything_in(files)
    assert len(set(load_dataset(str(tmp_path / "dry"), cache_dir=tmp_path / "cache")["train"]["id"])) == 3
    card = DatasetCard.load(tmp_path / "dry" / "README.md")
    assert card.data.license is None
    assert "no command can download them" in card.text
    assert "No song is labelled" in card.text
    for claim in ("model-labelled", "Vagalume", "kappa"):
        assert claim not in card.text


@pytest.fixture
def mirror(tmp_path):
    """Invented lyrics laid out as the public sources, and the id of one that the package dates."""
    with (DATA / "years.csv").open(encoding="utf-8") as file:
        dated = next(csv.DictReader(file))["key"]
    songs = {f"{n}.txt": lyric for n, lyric in enumerate(LYRICS[:8])}
    songs |= {dated: LYRICS[8], "live.txt": LYRICS[8], "cover.txt": LYRICS[0]}
    folder = tmp_path / "mirror"
    folder.mkdir()
    with tarfile.open(folder / URLS["vagalume"].rpartition("/")[2], "w:gz") as archive:
        for name, lyric in songs.items():
            data = f'"x"\n"1" "Canção\nGrupo A\n{lyric}"'.encode()
            member = tarfile.TarInfo(f"letras/inst/txt/{name}")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    write_table(folder / "bossa_nova.csv", ["lyric"], [LYRICS[9]])
    write_table(folder / "sertanejo.csv", ["lyric"], [LYRICS[10]])
    (folder / "sh.json").write_text(
        json.dumps({"hymns": [{"number": 9001, "title": "Hino", "lyrics": LYRICS[11]}]})
    )
    return folder, f"vagalume:{dated}"


@pytest.mark.parametrize("added", [False, True])
def test_the_cards_command_restores_a_public_corpus(cli, hub, mirror, tmp_path, monkeypatch, added):
    folder, dated = mirror
    additions = []
    if added:
        labels = [("vagalume:0.txt", 1), ("vagalume:1.txt", 0), (dated, 1)]
        # Two of the years are on versions that get merged away.
        years = [(f"vagalume:{name}.txt", 1950, "capa do disco") for name in ("2", "cover", "live")]
        additions += ["--judgements", write_table(tmp_path / "labels.csv", ("id", "label"), *labels)]
        additions += ["--years", write_table(tmp_path / "years.csv", ("id", "year", "year_source"), *years)]
    assert cli("corpus", "build", "--mirror", folder, "-o", tmp_path / "mine", *additions).code == 0
    assert cli("publish", "dataset", "conta/d", tmp_path / "mine").code == 0
    files = hub.repos["dataset", "conta/d"].files
    assert not quoted_lines(everything_in(files))

    (line,) = re.findall(r"```sh\n(.*)\n```", files["README.md"].decode())
    *fetches, build = map(shlex.split, line.split(" && "))
    monkeypatch.chdir(tmp_path)
    assert [fetch[0] for fetch in fetches] == ["hf"] * added
    for fetch in fetches:
        subprocess.run([sys.executable, "-m", "huggingface_hub.cli.hf", *fetch[1:]], check=True)
    assert cli(*build[1:], "--mirror", folder).code == 0
    restored = load_all("corpus")
    assert restored == load_all("mine")
    assert sum(song.year == 1950 for song in restored) == 3 * added
    assert sum(song.label_source == "people" for song in restored) == 3 * added
