"""The dashboard of a running stack, in a browser."""

import pytest

from tests.browser import launched, visiting
from tests.stack import up


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with up(tmp_path_factory.mktemp("dashboard")) as stack:
        yield stack


@pytest.fixture(scope="module")
def browser(stack):
    """After the stack: Playwright keeps an event loop running, so `saga_here` cannot work from here on."""
    with launched() as browser:
        yield browser


@pytest.fixture
def page(browser, stack):
    with visiting(browser, stack.urls["dashboard"]) as page:
        page.goto(stack.urls["dashboard"])
        yield page
