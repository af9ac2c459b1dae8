import os
import random
import shutil
from datetime import datetime, timedelta

import pytest

from hosts import REPO
from tools import make_archive, oaigen

# Faults that tests provoke are not this repository's.
os.environ.pop("GITHUB_ACTIONS", None)
os.environ.pop("GITHUB_STEP_SUMMARY", None)

BROWSER_TESTS = {"catalogue", "editor", "iiif", "map", "reading", "search"}


def pytest_collection_modifyitems(items):
    """A browser can be slow to start or to draw. Any other test that fails once has found a fault."""
    for item in items:
        if item.path.stem.removeprefix("test_") in BROWSER_TESTS:
            item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture
def sample(tmp_path):
    """A copy of sample-repo that has not been built."""
    built = shutil.ignore_patterns("public", "hosting", ".oaigen-cache", "oaigen.lock")
    return shutil.copytree(REPO / "sample-repo", tmp_path / "sample", ignore=built)


@pytest.fixture(scope="session")
def archive_with_history(tmp_path_factory):
    """3,000 items after 20 rounds of changes, stamped seconds, days and years apart."""
    archive = tmp_path_factory.mktemp("history") / "archive"
    make_archive(archive, "--items", 3000, "--page-size", 50)
    with (archive / "oaigen.yaml").open("a") as settings:
        settings.write("catalogue: false\n")
    dice, time = random.Random(1), datetime(2015, 12, 31, 23, 59, 59)
    oaigen("build", archive, "--at", f"{time.isoformat()}Z")
    for seed in range(2, 22):
        make_archive(archive, "--change", dice.choice((1, 8, 60, 200)), "--seed", seed)
        time += timedelta(seconds=dice.choice((1, 3600, 86_400, 86_400 * 40, 86_400 * 500)))
        oaigen("build", archive, "--at", f"{time.isoformat()}Z")
    return archive


@pytest.fixture
def history(archive_with_history, tmp_path):
    """A copy of that archive and its ledger, to be built for any host."""
    built = shutil.ignore_patterns("public", "hosting", ".oaigen-cache")
    return shutil.copytree(archive_with_history, tmp_path / "history", ignore=built)
