"""The packaged app's `shelver-cli`."""

import sys

from shelver_engine.cli.main import main

sys.exit(main())
