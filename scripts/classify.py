"""`louvor classify` on several devices or machines: accelerate launch scripts/classify.py PATH... --model DIR -o FILE

Every process must see the same files. The main one writes every row once, in input order.
"""

import argparse
import sys

from accelerate import Accelerator
from torch import accelerator as devices

from louvor.cli import classify
from louvor.cli.main import guarded
from louvor.inference.sharding import sharded


def run(args: argparse.Namespace) -> int:
    accelerator = Accelerator(cpu=not devices.is_available())
    classifier = sharded(args.model, accelerator)

    def judge(songs: classify.Songs) -> classify.Judged:
        return classifier.stream(songs, explain=args.explain)

    if accelerator.is_main_process:
        code = classify.classify_with(judge, args)
    else:
        for _ in judge(classify.songs_of(args, on_error=lambda _: None)):
            pass
        code = 0
    accelerator.end_training()
    return code


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    classify.add_arguments(parser)
    args = parser.parse_args()
    if "-" in args.paths:
        parser.error("standard input can't be shared among processes; name a file")
    sys.exit(guarded("classify", lambda: run(args)))
