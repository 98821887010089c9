import pytest

from tests.site.hosting import BUILT, hosting
from tests.web.conftest import browsers, make, pytest_generate_tests, watched_page

__all__ = ["browsers", "make", "pytest_generate_tests"]


@pytest.fixture
def host():
    assert (BUILT / "index.html").exists(), "run `make site` first"
    with hosting() as host:
        yield host


@pytest.fixture
def page(browsers, make, host):
    """Any request that leaves the site's folder fails the test."""
    with watched_page(browsers(make), host.address) as page:
        yield page
