"""The packaged app's `shelver-cli`."""

import multiprocessing
import sys

from shelver_engine.cli.main import main

multiprocessing.freeze_support()  # The packaged program is also the readers' worker.
sys.exit(main())
