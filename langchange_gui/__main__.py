import sys

from langchange_gui.cli import main

sys.exit(main())
