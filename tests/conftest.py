import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# The tests read the output of the processes that they start as UTF-8, whatever the locale is.
os.environ["PYTHONIOENCODING"] = "utf-8"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """Other people's statements and sample files, kept beside the checkout and not in it."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("no ../shared folder")
    return folder
