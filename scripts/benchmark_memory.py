"""Peak memory of `louvor classify` on a table repeated to 30,000 and 300,000 songs (Linux).

python scripts/benchmark_memory.py SONGS.jsonl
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("songs", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[30_000, 300_000])
    args = parser.parse_args()
    lines = [json.dumps({"text": song.text}) + "\n" for song in louvor.read_songs(args.songs)]
    for size in args.sizes:
        with tempfile.TemporaryDirectory() as scratch:
            table = Path(scratch, "songs.jsonl")
            with table.open("w") as file:
                file.writelines(islice(cycle(lines), size))
            start = time.perf_counter()
            command = [sys.executable, "-m", "louvor", "classify", table, "-o", Path(scratch, "out.csv")]
            _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
            if status:
                sys.exit("louvor classify failed")
            print(f"{size:,} songs: {usage.ru_maxrss / 1024:.0f} MB, {time.perf_counter() - start:.0f} s")


if __name__ == "__main__":
    main()
