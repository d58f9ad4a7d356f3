import argparse
import os
import subprocess
import sys
from pathlib import Path

PARTS = sorted(file.stem.removeprefix("time_") for file in Path(__file__).parent.glob("time_*.py"))
# Unless its features are emptied, numba adds those of the real processor to the one named.
AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "", "OPENBLAS_CORETYPE": "Haswell"}

parser = argparse.ArgumentParser("python -m tests.benchmarks")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; by default, all")
parser.add_argument("--avx2", action="store_true", help="as on an x86 processor without AVX-512")
options = parser.parse_args()
if unknown := set(options.parts) - set(PARTS):
    parser.error(f"there is no part {', '.join(sorted(unknown))}")

# OpenBLAS chooses its best kernels, unless numba is held to a processor: then both are.
environment = {name: value for name, value in os.environ.items() if not name.startswith("OPENBLAS")}
if options.avx2 or os.environ.get("NUMBA_CPU_NAME") == "haswell":
    environment |= AVX2

for part in options.parts or PARTS:
    print(f"\n## {part}", flush=True)
    script = f"from tests.benchmarks.time_{part} import main; main()"
    if part in ("colag", "window"):  # the application loads before numpy does
        script = f"import langchange_gui; {script}"
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
