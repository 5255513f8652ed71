from collections import defaultdict
from contextlib import closing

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
    return chromium.launch(playwright, seen=False)


@pytest.fixture
def seen_browser(playwright):
    with closing(chromium.launch(playwright)) as browser:
        yield browser


@pytest.fixture(scope="package")
def spare_players():
    """By their options. A context with the site's files in its cache opens a match sooner."""
    return defaultdict(list)


@pytest.fixture
def visitor(browser, server, spare_players):
    """Open a browser of its own, as a phone on the home network unless told otherwise.

    A later test may get its context, so scripts and routes belong on its page.
    """
    players = []

    def arrive(at=None, viewport=PHONE, browser=browser, **options):
        options = {"reduced_motion": "reduce", "locale": "en-GB", **options}
        spares = None if at else spare_players[browser, repr(options)]
        if spares:
            player = spares.pop()
            player.page.set_viewport_size(viewport)
        else:
            context = browser.new_context(viewport=viewport, **options)
            player = Player(context, at or f"http://mastermind.test:{server.port}")
        players.append((player, spares))
        return player

    yield arrive
    errors = []
    for player, spares in players:
        if spares is not None and player.can_be_reused():
            player.start_afresh()
            spares.append(player)
        else:
            player.context.close()
        errors += player.errors
        player.errors.clear()
    assert errors == []


@pytest.fixture
def phone(visitor, server, relay):
    """A visitor whose network is the relay."""
    return visitor(at=f"http://phone.test:{relay.forward_to(server.port).port}")
