"""Wall time and peak memory of each interface, from a cold process, on real songs repeated to each size (Linux).

python scripts/benchmark_commands.py SONGS.jsonl [--sizes N...] [--only NAME...]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import louvor

TEXTS = "import louvor; texts = [song.text for song in louvor.read_songs('songs.jsonl')]; "
READ = "import louvor\nfor song in louvor.read_songs({!r}): louvor.clean(song.text)"
PAGE = """
import gradio_client, louvor
from louvor.app.page import build_page
from louvor.app.serving import serve
client = gradio_client.Client(serve(build_page(louvor.Classifier()), block=False), analytics_enabled=False)
client.predict([gradio_client.handle_file("songs.jsonl")], {}, "csv", api_name="/repertoire")
"""
JOBS = {
    "help": ["-m", "louvor", "classify", "--help"],
    "read-table": ["-c", READ.format("songs.jsonl")],
    "read-files": ["-c", READ.format("files")],
    "classify": ["-m", "louvor", "classify", "songs.jsonl", "-o", "out.csv"],
    "classify-files": ["-m", "louvor", "classify", "files", "-o", "out.xlsx"],
    "python": ["-c", TEXTS + "louvor.classify(texts)"],
    "pipeline": [
        "-c",
        TEXTS
        + "import transformers as t; t.pipeline('text-classification', str(louvor.model_path()))(texts)",
    ],
    "page": ["-c", PAGE],
    "trend": ["-m", "louvor", "trend", "songs.jsonl", "-o", "report.html"],
    "evaluate": ["-m", "louvor", "evaluate", "songs.jsonl"],
    "review": ["-m", "louvor", "review", "songs.jsonl", "-o", "queue.csv"],
}


def write_inputs(folder: Path, texts: list[str], size: int, files: bool) -> None:
    """A table of `size` songs, and if asked a file for each. Authors, years and labels are made up."""
    (folder / "files").mkdir()
    with (folder / "songs.jsonl").open("w", encoding="utf-8") as table:
        for n, text in enumerate(islice(cycle(texts), size)):
            row = {
                "text": text,
                "author": f"Grupo {n % 200}",
                "year": 1970 + n % 53,
                "label": int("Ti" in text),
            }
            print(json.dumps(row, ensure_ascii=False), file=table)
            if files:
                (folder / "files" / f"{n}.txt").write_text(text, encoding="utf-8")


def measure(job: list[str], folder: Path) -> str:
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    _, status, usage = os.wait4(
        subprocess.Popen([sys.executable, *job], cwd=folder, stdout=quiet, stderr=quiet).pid, 0
    )
    return "failed" if status else f"{time.perf_counter() - start:.2f} s, {usage.ru_maxrss / 1024:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("songs", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1, 2000, 30_000])
    parser.add_argument("--only", nargs="+", choices=JOBS, default=list(JOBS))
    args = parser.parse_args()
    texts = [song.text for song in louvor.read_songs(args.songs)]
    for size in args.sizes:
        with tempfile.TemporaryDirectory() as scratch:
            write_inputs(Path(scratch), texts, size, any("files" in name for name in args.only))
            for name in args.only:
                print(f"{name:<16}{size:>9,}  {measure(JOBS[name], Path(scratch))}", flush=True)


if __name__ == "__main__":
    main()
