"""Making it easier for one player."""

from tests.browser.player import play_round, roles
from tests.browser.waiting import expect
from tests.client import CODE, Socket, create, lobby
from tests.client import play_round as programs_play

SMALL = [0, 1, 2, 3]
MOST_HELP = "4 holes, 6 colours, a head start of 6"


def test_a_whole_match_with_a_handicap(visitor):
    adult, child = visitor(), visitor()
    adult.go("/new/")
    adult.choose("handicap", "[name=easier_for][value=other]", "[name=help][value='2']")
    adult.choose("scoring", "[name=equal_turns]").done()
    adult("[name=name]").fill("Ada")
    adult.press("Get the link")
    expect(adult("#proposal .special")).to_have_text(f"Easier for your friend: {MOST_HELP}")
    link = adult("#invite-link").input_value()
    expect(child.open(link)("#proposal .special")).to_have_text(f"Easier for you: {MOST_HELP}")
    expect(child("#proposal .special")).to_be_in_viewport(ratio=1)
    child.accept(link)
    expect(child(".player.own .score b")).to_have_text("6")
    maker, breaker = roles(adult, child)
    for number in range(1, 5):
        code = SMALL if breaker is child else CODE
        expect(maker("#palette button")).to_have_count(6 if breaker is child else 8)
        play_round(maker, breaker, [code], code)
        for player in (maker, breaker):
            player.next_round(last=number == 4)
        maker, breaker = breaker, maker
    expect(child("#verdict")).to_have_text("You win!")
    expect(child("#race [data-seat=red] .stretches span")).to_have_text(["+6", "+12", "+12"])
    expect(child("#even-out")).to_be_hidden()
    expect(child(".skill-luck p")).to_have_text("The head start decided it.")

    child("#result .round-line:has([data-seat=red])").first.click()
    expect(child("#replay .row.played .hole")).to_have_count(4)
    child.page.evaluate("""() => { document.execCommand = () =>
        window.copied = document.activeElement.value ?? getSelection().toString() }""")
    child.press("Copy grid")
    assert (
        child.page.evaluate("copied") == "Mastermind · 4 holes, 6 colours, 12 rows · 1/12\n🟩🟩🟩🟩"
    )
    child.click("#replay-review")
    expect(child("#explanation")).to_contain_text("1 in 360")


def a_guest_asks_for_help_and_a_clock(guest, server):
    match = create(server)
    host = Socket(server, match["id"], match["token"])
    guest.open(f"{guest.origin}/m/{match['id']}/")("[name=name]").fill("Bo")
    guest.press("Suggest other rules")
    guest.choose("turns", "[value=together]").choose("clock", "[name=minutes][value='3']")
    guest.rules("handicap")
    expect(guest("label:has([name=easier_for])")).to_have_text(["Nobody", "Me", "Ada"])
    guest("[name=easier_for][value=own]").check()
    guest.press("Propose these rules")
    rules = host.until(lambda view: view["proposal"] == 2)["rules"]
    assert (rules["clock"], rules["handicap"]["seat"]) == (180, "red")
    host.do("agree", proposal=2)
    expect(guest(".clock")).to_have_text(["3:00", "3:00"])


def test_help_is_asked_for_in_the_lobby_or_suggested_after_a_one_sided_match(visitor, server):
    player = visitor()
    a_guest_asks_for_help_and_a_clock(player, server)

    ada, bo = lobby(server)
    view = bo.do("agree", proposal=1)
    while view["phase"] != "over":
        number = len(view["rounds"])
        if view["rounds"][-1]["breaker"] == ada.seat:
            programs_play(bo, ada, number)
        else:
            ada.do("set_code", round=number, code=CODE)
            bo.do("give_up", round=number)
        view = ada.current()
    player.sit(ada)
    expect(player("#even-out span")).to_have_text(f"Easier for İpek: {MOST_HELP}")
    player.press("Try it")
    offered = bo.until(lambda view: view["rematch_offers"])["rematch_offers"][ada.seat]
    assert offered["handicap"] == {"seat": bo.seat, "pegs": 4, "colours": 6, "head_start": 6}
    expect(player("#rematch-rules .changed")).to_contain_text("Easier for İpek")
    expect(player("#rematch-rules .changed")).to_be_in_viewport(ratio=1)
