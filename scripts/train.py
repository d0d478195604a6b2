"""`louvor train` on several devices or machines: accelerate launch scripts/train.py CORPUS -o DIR"""

import sys

from louvor.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["train", *sys.argv[1:]]))
