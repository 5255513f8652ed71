import pytest
from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.player import PHONE, Player


@pytest.fixture(scope="package")
def playwright():
    # It holds the thread's event loop, so it must stop before other tests need one.
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(playwright):
    return chromium.launch(playwright)


@pytest.fixture
def visitor(browser, server):
    """Open a browser of its own, as a phone on the home network unless told otherwise."""
    players = []

    def arrive(at=None, **options):
        options = {"viewport": PHONE, "reduced_motion": "reduce", "locale": "en-GB", **options}
        origin = at or f"http://mastermind.test:{server.port}"
        players.append(Player(browser.new_context(**options), origin))
        return players[-1]

    yield arrive
    for player in players:
        player.context.close()
    assert [error for player in players for error in player.errors] == []


@pytest.fixture
def phone(visitor, server, relay):
    """A visitor whose network is the relay."""
    return visitor(at=f"http://phone.test:{relay.forward_to(server.port).port}")
