"""The packaged app's `shelver`."""

import multiprocessing
import sys

from shelver_gui.main import main

multiprocessing.freeze_support()  # The packaged program is also the readers' worker.
sys.exit(main())
