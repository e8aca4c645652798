import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def outside_data():
    """Public maps made by others, which the project may not hold."""
    folder = os.environ.get("ECS_GAME_TEST_DATA")
    if not folder:
        pytest.skip("ECS_GAME_TEST_DATA is not set")
    return Path(folder)
