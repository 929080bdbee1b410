"""The packaged app's `shelver`."""

import sys

from shelver_gui.main import main

sys.exit(main())
