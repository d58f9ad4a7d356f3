import importlib
import os
import subprocess
import sys
from pathlib import Path

PARTS = sorted(file.stem.removeprefix("time_") for file in Path(__file__).parent.glob("time_*.py"))

if len(sys.argv) == 2 and not any(name.startswith("OPENBLAS") for name in os.environ):
    importlib.import_module(f"tests.benchmarks.time_{sys.argv[1]}").main()
else:
    # Each part gets a process of its own, with OpenBLAS left to choose its best kernels.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("OPENBLAS")}
    for part in sys.argv[1:] or PARTS:
        print(f"\n## {part}", flush=True)
        subprocess.run([sys.executable, "-m", "tests.benchmarks", part], env=environment, check=True)
