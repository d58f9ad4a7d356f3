"""The Langchange window and commands."""

import os

# After each product OpenBLAS's threads spin for about 0.1 s, on the cores that the window and the model's own
# threads need. This lets them sleep after 2^20 cycles. It counts only if numpy is not yet loaded.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")
