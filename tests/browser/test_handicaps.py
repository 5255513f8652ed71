"""Making it easier for one player."""

from playwright.sync_api import expect

from tests.browser.player import play_round, roles
from tests.client import CODE, Socket, create, get, lobby
from tests.client import play_round as programs_play

SMALL = [0, 1, 2, 3]
MOST_HELP = "4 holes, 6 colours, a head start of 6"


def test_a_whole_match_with_a_handicap(visitor):
    adult, child = visitor(), visitor()
    adult.page.goto(f"{adult.origin}/new/")
    adult(".easier summary").click()
    adult("[name=easier_for][value=other]").check()
    adult("[name=help][value='2']").check()
    adult("[name=equal_turns]").check()
    adult("[name=name]").fill("Ada")
    adult("#start .large").click()
    expect(adult("#proposal .special")).to_have_text(f"Easier for your friend: {MOST_HELP}")
    link = adult("#invite-link").input_value()
    expect(child.open(link)("#proposal .special")).to_have_text(f"Easier for you: {MOST_HELP}")
    expect(child("#proposal .special")).to_be_in_viewport(ratio=1)
    child.accept(link)
    expect(child(".player.own .score b")).to_have_text("6")
    maker, breaker = roles(adult, child)
    for _ in range(4):
        code = SMALL if breaker is child else CODE
        expect(maker("#palette button")).to_have_count(6 if breaker is child else 8)
        play_round(maker, breaker, [code], code)
        for player in (maker, breaker):
            player("#main-button").click()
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
        child.page.evaluate("copied") == "Mastermind · 4 holes, 6 colours, 12 rows · 1/12\n⚫⚫⚫⚫"
    )
    child("#replay-review").click()
    expect(child("#explanation")).to_contain_text("1 in 360")


def test_the_form_keeps_clock_and_handicap_in_step_with_the_other_rules(visitor, server):
    player = visitor()
    player.page.goto(f"{player.origin}/new/")
    for part in (".easier", ".every-rule"):
        player(f"{part} summary").click()

    def holds(**values):
        for name, value in values.items():
            expect(player(f"[name={name}]:is(:checked, [role=spinbutton])")).to_have_value(
                str(value)
            )

    player("[data-rule=clock] [data-step='1']").click()
    holds(turns="alternate", clock=15)
    player("#turns-timed").check()
    holds(clock=180, minutes=3, keys="automatic")
    player("[name=turns][value=together]").check()
    holds(turns="together", clock=0)
    player("[name=clock]").fill("5")
    player("[name=clock]").blur()
    holds(turns="timed", clock=5)

    player("[name=easier_for][value=own]").check()
    player("[name=help][value='2']").check()
    player("[name=preset][value=classic]").check()
    holds(help=2, easier_pegs=3)
    expect(player("[name=head_start]")).to_be_hidden()
    player("[name=preset][value=standard]").check()
    player("[name=seat][value=red]").check()
    player("[name=easier_colours]").fill("3")
    player("[name=name]").fill("Ada")
    player("#start .large").click()
    expect(player("[data-rule=easier_colours] .errors")).to_contain_text("No code fits the easier")
    player("[data-rule=easier_colours] [data-step='1']").click()
    player.page.reload()
    player("#start .large").click()
    player.connected()
    rules = get(server, player.page.url.split("/")[-2]).json()["rules"]
    assert (rules["turns"], rules["clock"]) == ("together", 5)
    assert rules["handicap"] == {"seat": "red", "pegs": 4, "colours": 4, "head_start": 6}


def test_a_guest_asks_for_help_and_a_clock_in_the_lobby(visitor, server):
    match = create(server)
    host, guest = Socket(server, match["id"], match["token"]), visitor()
    guest.open(f"{guest.origin}/m/{match['id']}/")("[name=name]").fill("Bo")
    guest.press("Suggest other rules")
    guest("#turns-timed").check()
    guest(".easier summary").click()
    expect(guest(".easier label:has([name=easier_for])")).to_have_text(["Nobody", "Me", "Ada"])
    guest("[name=easier_for][value=own]").check()
    guest.press("Propose these rules")
    rules = host.until(lambda view: view["proposal"] == 2)["rules"]
    assert (rules["clock"], rules["handicap"]["seat"]) == (180, "red")
    host.do("agree", proposal=2)
    expect(guest(".clock")).to_have_text(["3:00", "3:00"])


def test_a_one_sided_match_suggests_a_handicap_for_the_rematch(visitor, server):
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
    player = visitor().sit(ada)
    expect(player("#even-out span")).to_have_text(f"Easier for İpek: {MOST_HELP}")
    player.press("Try it")
    offered = bo.until(lambda view: view["rematch_offers"])["rematch_offers"][ada.seat]
    assert offered["handicap"] == {"seat": bo.seat, "pegs": 4, "colours": 6, "head_start": 6}
    expect(player("#rematch-rules .changed")).to_contain_text("Easier for İpek")
    expect(player("#rematch-rules .changed")).to_be_in_viewport(ratio=1)


def test_a_guest_sees_the_terms_before_any_script_has_come(visitor, server):
    rules = {"clock": 90, "handicap": {"seat": "blue", "pegs": 4, "head_start": 3}}
    guest = visitor(java_script_enabled=False)
    guest.page.goto(f"{guest.origin}/m/{create(server, rules=rules)['id']}/")
    expect(guest("#proposal li")).to_have_text(
        [
            "Against the clock: 1:30 for each code",
            "Easier for Ada: 4 holes, 8 colours, 12 rows, a head start of 3",
        ]
    )
