"""The review, as a layer of the match page. Its words are tested under node."""

import re

from tests.browser.waiting import expect
from tests.client import CODE, clocks, eventually, pass_time, play_round, playing

GUESSES = [[0, 1, 2, 4, 3], [1, 0, 2, 3, 4], [5, 6, 7, 5, 6], CODE]  # row 3 tells nothing


def a_reader_never_looks_away_and_still_hears_of_the_match(player, server):
    friend, own = playing(server, rules={"clock": 600, "keys": "automatic"})
    play_round(friend, own, 1, GUESSES)
    player.sit(own)
    own.close()
    page, review, back = player.page, player("#review"), player("#review .back")
    match = page.url
    friend.heard("presence")
    before, sockets = len(friend.frames), []
    page.on("websocket", lambda socket: sockets.append(socket))

    def at(address):
        expect(page).to_have_url(address)
        expect(review).to_be_visible(visible=address != match)

    player.press("Review")
    at(f"{match}rounds/1/review/")
    expect(back).to_contain_text("Your move")
    for close in (page.go_back, lambda: page.keyboard.press("Escape"), back.click):
        close()
        at(match)
        page.go_forward()
        at(f"{match}rounds/1/review/")
    page.evaluate("""() => {
        const review = document.querySelector("#review");
        review.close();
        review.dispatchEvent(new Event("close")); // as a late one, from an earlier closing
    }""")
    at(match)
    page.go_forward()
    at(f"{match}rounds/1/review/")
    friend.current()
    told = [frame for frame in friend.frames[before:] if frame["type"] == "presence"]
    assert all(own.seat in each["online"] and own.seat not in each["hidden"] for each in told)
    assert sockets == []

    pass_time(server, 601)
    eventually(lambda: clocks(friend)[0]["claim_in"] == 0)
    page.reload()
    expect(back).to_contain_text("may claim the match!")
    friend.do("claim")
    expect(back).to_contain_text(" wins")
    back.click()
    at(match)
    expect(player("#so-far summary")).to_be_visible()  # fetched under the review's address


def opened_by_its_address_it_explains_and_leads_to_a_retry(player, server):
    maker, breaker = playing(server)
    play_round(maker, breaker, 1, GUESSES)
    play_round(breaker, maker, 2)
    match = f"/m/{maker.id}/"
    page, explanation = player.page, player("#explanation")
    busy = {"status": 503, "json": {"code": "unavailable", "message": ""}}
    page.route("**/api/**/2/review", lambda route: route.fulfill(**busy))
    page.goto(f"{player.origin}{match}rounds/2/review/")
    expect(explanation).to_have_text("The server is busy. Trying again…")
    page.get_by_label("Round to review").select_option("1")
    expect(page).to_have_url(re.compile("/1/review/$"))
    expect(player(".pick-row").nth(2)).to_have_attribute("aria-pressed", "true")
    keys = explanation.locator(".keys")
    expect(keys.first).to_have_accessible_name("0 in place, 0 misplaced")
    expect(keys.last).to_have_accessible_name("3 in place, 2 misplaced")
    buttons = player("#review .buttons").bounding_box()

    player.click("[data-score=skill]")
    expect(player("#reviewed .left")).to_have_text([re.compile(r"^\d\.\d\d$")] * 4)
    player.click("[data-score=expert]")
    expect(player("#reviewed .mark:visible")).to_have_count(0)
    expect(player.rows("#reviewed").last).to_contain_text("5 in place")
    assert player("#review .buttons").bounding_box() == buttons
    player.click(".review .primary")
    player(".pick-row").first.click()
    expect(explanation).to_contain_text("Its keys left 10 of 6,720 codes.")
    page.keyboard.press("ArrowUp")
    expect(player(".pick-row").nth(1)).to_be_focused()
    player.press("Next row")
    expect(explanation).to_contain_text("cost 1.00 rows")

    player.press("Retry from here")
    player.says("row 3")
    page.go_back()
    player.click("#review .back")
    expect(page).to_have_url(player.origin + match)
    expect(player("#seat-back")).to_be_visible()


def test_a_review_explains_over_the_live_match_and_back_leads_out_of_it(visitor, server):
    player = visitor()
    opened_by_its_address_it_explains_and_leads_to_a_retry(player, server)
    a_reader_never_looks_away_and_still_hears_of_the_match(player, server)
