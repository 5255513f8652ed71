"""The analysis board and the puzzles. Their rules and words are tested under node."""

import re

from scoring.keys import keys_for
from tests.browser.player import centre
from tests.browser.waiting import expect
from tests.client import CODE, play_round, playing

ROWS = [[0, 1, 2, 4, 3], [1, 0, 2, 3, 4], [0, 2, 1, 3, 4]]  # they leave only `CODE`


def enter(player, pegs, keys):
    player.submit("guess", pegs)
    player.submit("keys", [0] * keys[0] + [1] * keys[1])


def test_a_miscounted_row_of_a_wooden_board_is_found_and_mended(visitor):
    player = visitor().go("/solo/")
    page = player.page
    player.follow("Analysis board")
    player.says("6,720 codes fit")
    enter(player, ROWS[0], keys_for(CODE, ROWS[0]))
    player.says("10 codes fit")
    enter(player, ROWS[1], (3, 1))
    player.says("No code fits")
    expect(player(".row.clash")).to_have_count(2)
    player.press("Give row 2: 3 in place, 2 misplaced")
    player.says("2 codes fit")
    holes = player(".possible .choices")
    expect(holes.first).to_have_accessible_name("Hole 1: black, white")
    page.go_back()
    player.says("No code fits")
    page.go_forward()
    page.reload()
    player.press("The codes")
    expect(player("#codes .pegs")).to_have_count(2)
    page.keyboard.press("Escape")

    page.route("**/api/v1/analysis", lambda route: route.abort(), times=1)
    page.keyboard.type("1324")
    page.mouse.move(*centre(player("#palette button").nth(4)))
    page.mouse.down()
    page.mouse.move(*centre(player(".editor .hole").last), steps=3)
    page.mouse.up()
    player.move_on()
    player.submit("keys", [0, 0, 0, 1, 1])
    expect(player("#findings")).to_contain_text("Trying again")
    player.says("1 code fits")  # it has asked again by itself
    player.press("Why?")
    expect(player("#reasoning .conclusion")).to_contain_text("Suppose that")
    page.keyboard.press("Escape")

    player.click("#choose-rules")
    player.choose("games", "[value=classic]").done()
    player.click("#confirm [value=yes]")
    player.says("1,296 codes fit")
    player.press("Best guess")
    player.offers("Now the keys")


def test_a_missed_code_becomes_a_puzzle_which_a_friend_gets_by_its_link(visitor, server):
    maker, breaker = playing(server)
    play_round(maker, breaker, 1, [*ROWS, [5, 6, 7, 5, 6], CODE])
    player, friend = visitor().keep_copies().sit(breaker), visitor()
    player.go("/solo/")
    expect(player(".own-puzzles")).to_contain_text("1 code")  # once the page has had it reviewed
    player.go(f"/m/{breaker.id}/rounds/1/review/").press("Analysis")
    expect(player.rows()).to_have_count(5)
    player.page.go_back()
    player.press("Solve as a puzzle")
    player.says("You have one guess")
    given = player.rows().all_text_contents()
    player.submit("guess", [0, 0, 0, 0, 0])
    expect(player("#coach")).to_contain_text("row 1 would have earned")
    player.drawn()
    code, bubble = (player(part).bounding_box() for part in ("#main-board .vault", "#coach"))
    assert code["y"] + code["height"] <= bubble["y"]
    player.move_on()
    expect(player("#reasoning h2")).to_contain_text("Step 1 of")
    for _ in range(20):
        player.page.keyboard.press("ArrowRight")
    expect(player("#reasoning .known")).to_have_count(5)
    player.page.keyboard.press("Escape")
    player.click(player.tool("Send to a friend"))

    friend.page.goto(re.search(r"http\S+", player.copied)[0] + ").")
    friend.press("Solve it")
    friend.says("You have one guess")
    expect(friend.rows()).to_have_text(given)
    friend.menu("Give up this round")
    friend.press("Give up")
    friend.click(friend.tool("Next puzzle"))
    expect(friend(".player.own")).to_contain_text("Puzzle, level 1")
