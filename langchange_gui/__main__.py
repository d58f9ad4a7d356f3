import sys
from pathlib import Path

# A frozen app builds both of its programs from this file.
if Path(sys.executable).stem == "langchange-window":
    from langchange_gui.desktop import main
else:
    from langchange_gui.cli import main

sys.exit(main())
