import pytest

from released.folders import RELEASES

# The copy of the example plugin has tests of its own, which test_plugins.py runs.
collect_ignore = [release.name for release in RELEASES]


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    """Each release's folder of fixtures."""
    return request.param
