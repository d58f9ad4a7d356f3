import gc
import os

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
pytest.register_assert_rewrite("tests.gui.repeating")

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True, scope="module")
def collect_on_this_thread():
    """As in the application: collecting a Qt object on a worker's thread hangs."""
    gc.disable()
    yield
    gc.collect()
