"""Home, the set-up pages and the other pages around a match."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import axe
from tests.client import CODE, MISS, Socket, create, get, join, play_round, playing

MATCH = re.compile(r"/m/\w{12}/$")
TOO_WIDE = """() => [...document.querySelectorAll("html, main, .face, .button, .tile, .rule")]
    .filter((e) => e.scrollWidth > e.clientWidth + 1).map((e) => e.outerHTML.slice(0, 100))"""


def opened(player, path="/"):
    player.page.goto(player.origin + path)
    return player.page


def match_id(page):
    page.wait_for_url(MATCH)
    return page.url.split("/")[-2]


def rules_of(server, page):
    return get(server, match_id(page)).json()["rules"]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def switch_language(page, code):
    page.locator("[data-opens]").first.click()
    page.locator(f"[name=language][value={code}]").click()
    expect(page.locator("html")).to_have_attribute("lang", code)


def seat(player, match):
    """Give this browser the seat of a program's token."""
    cookie = {"name": "mastermind_browser", "value": match["token"], "url": player.origin}
    player.page.context.add_cookies([cookie])


def invitation(player, name="Ada"):
    page = opened(player, "/new/")
    page.locator("[name=name]").fill(name)
    page.keyboard.press("Enter")
    return match_id(page)


def test_a_returning_player_gets_a_link_in_two_presses(visitor, server):
    player = visitor()
    page = opened(player, "/new/")
    expect(page.get_by_role("button", name="Get the link")).to_be_in_viewport(ratio=1)
    page.locator("[name=preset][value=advanced]").check()
    page.locator("[name=turns][value=together]").check()
    page.locator("[name=name]").fill("Ada")
    page.keyboard.press("Enter")
    first, chosen = match_id(page), rules_of(server, page)
    assert (chosen["blanks"], chosen["turns"], chosen["keys"]) == (True, "together", "automatic")
    page = player.page.context.new_page()
    page.goto(player.origin)
    page.get_by_role("link", name="Play a friend").click()
    page.wait_for_load_state()
    press(page, "Get the link")
    again = get(server, match_id(page)).json()
    assert again["id"] != first
    assert (again["rules"], again["players"]["blue"]["name"]) == (chosen, "Ada")


def test_friends_who_wait_are_in_sight_on_a_small_phone(visitor, server):
    player = visitor()
    for _ in range(5):
        invited = invitation(player)
        Socket(server, invited, join(server, invited, "<b>Bo</b>")["token"]).do("call_off")
    page = opened(player)
    friends = page.locator("#waiting a")
    expect(friends).to_have_text(["<b>Bo</b> asks to call the match off"] * 5)
    for link in (page.get_by_role("link", name="Play a friend"), *friends.all()):
        expect(link).to_be_in_viewport(ratio=1)


def test_a_friend_who_starts_to_wait_appears_without_a_reload(visitor, server):
    player = visitor()
    invited = invitation(player)
    page = opened(player)
    expect(page.locator("#matches")).to_contain_text("Waiting")
    Socket(server, invited, join(server, invited, "Bo")["token"]).do("propose", proposal=1)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#waiting")).to_have_text("Bo suggests other rules")
    expect(page.locator("#matches")).to_be_hidden()


def test_a_form_sent_twice_is_one_game_but_after_back_a_new_one(visitor):
    player = visitor()
    page = opened(player, "/solo/")
    with page.expect_request(lambda request: request.method == "POST") as sent:
        page.locator("[name=level][value=classic]").click()
    first = match_id(page)
    resend = (
        "body => fetch('/', {method: 'POST', body: new URLSearchParams(body)}).then(r => r.url)"
    )
    assert page.evaluate(resend, sent.value.post_data) == page.url
    page.go_back()
    page.locator("[name=level][value=classic]").click(position={"x": 9, "y": 9})
    assert match_id(page) != first


def test_a_page_that_back_brings_out_of_memory_is_a_new_form(visitor):
    page = opened(visitor(), "/computer/")
    once = page.locator("[name=once]")
    before = once.input_value()
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(once).not_to_have_value(before)


def test_an_open_solo_game_is_dropped_from_the_list(visitor):
    player = visitor()
    page = opened(player, "/solo/")
    page.locator("[name=level][value=easy]").click()
    match_id(page)
    opened(player)
    press(page, "Drop")
    press(page, "Drop the game")
    expect(page.locator("#matches")).to_be_hidden()
    expect(opened(player, "/solo/").locator(".solo-record")).to_have_count(0)


def test_solo_has_its_own_rules_and_nothing_meant_for_two(visitor, server):
    page = opened(visitor(), "/solo/")
    page.get_by_text("Your own rules…").click()
    expect(page.locator("[name=turns], [name=keys], [name=seat], [name=name]")).to_have_count(0)
    press(page, "Rows: more")
    press(page, "Play by these rules")
    assert rules_of(server, page)["rows"] == 13


def test_the_computer_has_its_own_rules(visitor, server):
    page = opened(visitor(), "/computer/")
    page.locator("[name=opponent][value=expert]").check()
    page.locator("[name=preset][value=classic]").check()
    press(page, "Start")
    view = get(server, match_id(page)).json()
    assert (view["opponent"], view["preset"]) == ("expert", "classic")


def test_the_form_outlives_back_and_a_change_of_language(visitor):
    player = visitor()
    page = opened(player, "/new/")
    page.locator("[name=preset][value=advanced]").check()
    page.locator(".every-rule summary").click()
    press(page, "Holes in a row: more")
    page.locator("[name=name]").fill("Zdeněk")

    def holds_it():
        expect(page.locator("[name=name]")).to_have_value("Zdeněk")
        expect(page.locator("[name=max_same]")).to_have_value("6")
        expect(page.locator("[name=blanks]")).to_be_checked()
        expect(page.locator("[name=preset]:checked")).to_have_count(0)
        expect(page.locator("[data-chosen]")).to_contain_text("6")

    opened(player, "/rules/").go_back()
    holds_it()
    switch_language(page, "cs")
    holds_it()
    opened(player, "/forget/").locator("main button").click()
    expect(page.get_by_role("status").first).to_be_visible()
    expect(opened(player, "/new/").locator("[name=name]")).to_have_value("")


def test_a_choice_made_before_the_script_arrives_is_kept(visitor):
    player, held = visitor(), []
    page = player.page
    page.route("**/js/rules/form.*", lambda route: held.append(route))
    with page.expect_request("**/js/rules/form.*"):
        page.goto(f"{player.origin}/new/", wait_until="commit")
    page.locator("[name=preset][value=classic]").check()
    page.locator("[name=turns][value=together]").check()
    held[0].continue_()
    expect(page.locator("[name=pegs]")).to_have_value("4")
    expect(page.locator("[name=turns][value=together]")).to_be_checked()


def test_illegal_rules_are_explained_beside_their_field(visitor):
    page = opened(visitor(), "/new/")
    page.locator("[name=name]").fill("Ada")
    page.locator(".every-rule summary").click()
    press(page, "Rows: more")
    flaw = page.locator("[data-rule=rows] .errors")
    expect(flaw).to_contain_text("at most 12 rows")
    page.locator(".every-rule summary").click()
    press(page, "Get the link")
    expect(page.locator("[name=rows]")).to_be_focused()
    expect(flaw).to_be_in_viewport()
    page.locator("[name=scoring][value=fewest]").check()
    expect(flaw).to_have_count(0)


def test_a_number_out_of_range_stays_as_typed_and_starts_nothing(visitor, server):
    page = opened(visitor(), "/new/")
    page.locator("[name=name]").fill("Ada")
    page.locator(".every-rule summary").click()
    for name, wrong, why, right in (
        ("pegs", "8", "from 3 to 7", "４"),
        ("clock", "3", "from 5 to 3600 seconds", "1:30"),
        ("rows", "", "Enter a whole number from", " 10 "),
    ):
        field = page.locator(f"[name={name}]")
        field.fill(wrong)
        press(page, "Get the link")
        expect(page.locator(f"[data-rule={name}] .errors")).to_contain_text(why)
        expect(field).to_be_focused()
        expect(field).to_have_value(wrong)
        field.fill(right)
    press(page, "Get the link")
    rules = rules_of(server, page)
    assert (rules["pegs"], rules["clock"], rules["rows"]) == (4, 90, 10)


def test_after_a_reload_as_red_the_hints_are_still_mine(visitor, server):
    page = opened(visitor(), "/new/")
    page.locator("[name=name]").fill("Ada")
    for part in (".easier", ".every-rule"):
        page.locator(f"{part} summary").click()
    page.locator("[name=seat][value=red]").check()
    mine = page.locator("[name=coach]").nth(1)
    mine.check()
    page.reload()
    expect(mine).to_be_checked()
    press(page, "Get the link")
    assert rules_of(server, page)["coach"] == "red"


def test_after_a_refused_form_back_sends_nothing_again(visitor):
    player = visitor()
    page = opened(player, "/new/")
    page.locator("[name=preset][value=classic]").check()
    page.locator("[name=name]").fill("W" * 31)
    page.keyboard.press("Enter")
    expect(page.locator(".errors")).to_contain_text("at most 30 characters")
    expect(page).to_have_url(f"{player.origin}/new/")
    assert opened(player, "/rules/").go_back().request.method == "GET"
    expect(page.locator("[name=preset][value=classic]")).to_be_checked()


@pytest.mark.parametrize(
    "leave", [lambda page: page.reload(), lambda page: switch_language(page, "cs")]
)
def test_the_cookie_error_can_be_left(visitor, leave):
    page = opened(visitor(), "/new/")
    page.locator("[name=name]").fill("Ada")
    page.context.clear_cookies()
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("cookies are off")
    page.wait_for_load_state()
    leave(page)
    expect(page.locator("[name=name]")).to_have_value("Ada")


def test_dates_are_in_the_readers_zone_and_grammar(visitor, server):
    player, match = visitor(locale="cs", timezone_id="Europe/Prague"), create(server)
    when = "2020-12-24 23:30:00+00:00"
    server.sql(f"UPDATE games_match SET changed_at = '{when}' WHERE id = '{match['id']}'")
    seat(player, match)
    expect(opened(player).locator("#matches time")).to_contain_text("25. prosince")


def every_page(player, server):
    maker, breaker = playing(server, name="Wolfeschlegelsteinhausenberger")
    play_round(maker, breaker, 1, [MISS, CODE])
    seat(player, {"token": breaker.token})
    page = opened(player, "/solo/")
    page.locator("[name=level][value=extreme]").click()
    match_id(page)
    for path in ("/", "/new/", "/computer/", "/solo/", "/rules/", "/forget/", "/nowhere"):
        opened(player, path)
        page.evaluate("document.querySelector('main details')?.setAttribute('open', '')")
        yield path


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_page_passes_axe_and_fits_320_px(visitor, server, theme):
    player = visitor(viewport={"width": 320, "height": 568}, color_scheme=theme)
    found = {}
    for name in every_page(player, server):
        if violations := axe.violations(player.page):
            found[name, "axe"] = violations
        if too_wide := player.page.evaluate(TOO_WIDE):
            found[name] = too_wide
    assert found == {}
