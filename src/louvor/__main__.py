"""`python -m louvor`."""

import sys

from louvor.cli.main import main

sys.exit(main())
