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
PIPELINE = "import transformers as t; t.pipeline('text-classification', str(louvor.model_path()))(texts)"
COMMANDS = {
    "help": "classify --help",
    "classify": "classify songs.jsonl -o out.csv",
    "classify-files": "classify files -o out.xlsx",
    "app": "app --no-browser",
    "trend": "trend songs.jsonl -o report.html",
    "evaluate": "evaluate songs.jsonl",
    "collect": "collect years songs.jsonl --cache cache -o dated.csv",  # all are dated, so nothing is asked
    "annotate": "annotate songs.jsonl --no-browser",
    "agreement": "agreement votes.csv",
    "review": "review songs.jsonl -o queue.csv",
    "authorship": "authorship songs.jsonl --models svm:all -o authors",
    "corpus": "corpus build --from songs.jsonl -o corpus",  # the jobs below read it
    "publish": "publish dataset account/name corpus --dry-run upload",
    "compare": "compare corpus --models baseline trained -o study",
    "pretrain": "pretrain corpus -o base --max-steps 20",
    "train": "train corpus --base base -o tuned --max-steps 20",
    "distill": "distill corpus --teacher tuned --teacher-songs 200 --scores scores -o small --max-steps 20",
}
JOBS = {
    "read-table": ["-c", READ.format("songs.jsonl")],
    "read-files": ["-c", READ.format("files")],
    "python": ["-c", TEXTS + "louvor.classify(texts)"],
    "pipeline": ["-c", TEXTS + PIPELINE],
    "page": ["-c", PAGE],
} | {name: ["-m", "louvor", *command.split()] for name, command in COMMANDS.items()}


def write_inputs(folder: Path, texts: list[str], size: int, files: bool) -> None:
    """A table of `size` songs, and if asked a file for each. Authors, years, labels and votes are made up."""
    (folder / "files").mkdir()
    votes = (f"{n},{n % 2},{n % 7 % 2},{n % 11 % 2}\n" for n in range(size))
    (folder / "votes.csv").write_text("".join(["id,A,B,C\n", *votes]))
    with (folder / "songs.jsonl").open("w", encoding="utf-8") as table:
        for n, text in enumerate(islice(cycle(texts), size)):
            row = {
                "title": f"Canto {n}",
                "text": text,
                "author": f"Grupo {n % 200}",
                "year": 1970 + n % 53,
                "label": int("Ti" in text),
            }
            print(json.dumps(row, ensure_ascii=False), file=table)
            if files:
                (folder / "files" / f"{n}.txt").write_text(text, encoding="utf-8")


def measure(job: list[str], folder: Path) -> str:
    """The time to a job's end, or until a page is up, and its peak memory."""
    start, last = time.perf_counter(), ""
    process = subprocess.Popen(
        [sys.executable, *job], cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )
    for last in process.stderr:
        if last.startswith("Open http"):
            process.kill()
    _, status, usage = os.wait4(process.pid, 0)
    figures = f"{time.perf_counter() - start:.2f} s, {usage.ru_maxrss / 1024:.0f} MB"
    return f"{figures}; failed: {last.strip()}" if status and not last.startswith("Open http") else figures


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
