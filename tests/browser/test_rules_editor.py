"""The rules editor on the start pages."""

from msgspec import to_builtins

from scoring.rules import Rules
from tests.browser.player import rules_of
from tests.browser.screens import ON_SHOW, SIDEWAYS
from tests.browser.waiting import expect


def no_view_has_more_than_15_controls(player):
    player.go("/new/").choose("handicap", "[name=easier_for][value=own]")
    groups = player("[data-group]").evaluate_all("(all) => all.map((e) => e.dataset.group)")
    counts = {group: player.rules(group).page.evaluate(ON_SHOW)[0] for group in groups}
    player.click("#rules-editor details[open] summary")
    counts["all closed"] = player.page.evaluate(ON_SHOW)[0]
    assert len(counts) == 10
    assert {group: count for group, count in counts.items() if not 3 <= count <= 15} == {}


def the_picture_follows_the_rules_and_fits_sideways(player):
    player.page.set_viewport_size(SIDEWAYS)
    player.go("/new/").rules("board").press("Holes in a row: fewer")
    expect(player("[data-preview=code] .peg")).to_have_count(4)
    player.choose("games", "[value=extreme]")
    for part, pegs in (("code", 7), ("palette", 10)):
        expect(player(f"[data-preview={part}] .peg")).to_have_count(pegs)
        expect(player(f"[data-preview={part}] .peg").last).to_be_in_viewport(ratio=1)


def illegal_rules_are_explained_beside_their_field(player):
    player.go("/new/")("[name=name]").fill("Ada")
    player.rules("board").press("Rows: more")
    flaw = player("[data-rule=rows] .errors")
    expect(flaw).to_contain_text("at most 12 rows")
    player.page.keyboard.press("Escape")
    expect(player("[data-summary]")).to_have_text("These rules need correcting.")
    player.press("Get the link")
    expect(player("[name=rows]")).to_be_focused()
    expect(flaw).to_be_in_viewport()
    player.choose("scoring", "[value=fewest]")
    expect(flaw).to_have_count(0)


def a_number_out_of_range_stays_as_typed_and_starts_nothing(player, server):
    player.go("/new/")("[name=name]").fill("Ada")
    for group, name, wrong, why, right in (
        ("board", "pegs", "8", "from 3 to 7", "４"),
        ("clock", "clock", "3", "from 5 to 3600 seconds", "1:30"),
        ("board", "rows", "", "Enter a whole number from", " 10 "),
    ):
        field = player.rules(group)(f"[name={name}]")
        field.fill(wrong)
        player.done()
        expect(player(f"[data-rule={name}] .errors")).to_contain_text(why)
        expect(field).to_be_focused()
        expect(field).to_have_value(wrong)
        field.fill(right)
    player.done()
    player.press("Get the link")
    rules = rules_of(server, player)
    assert (rules["pegs"], rules["clock"], rules["rows"]) == (4, 90, 10)


def clock_and_handicap_keep_in_step_with_the_other_rules(player, server):
    def holds(**values):
        for name, value in values.items():
            field = player(f"[name={name}]:is(:checked, [role=spinbutton])")
            expect(field).to_have_value(str(value))

    player.go("/new/")("[name=name]").fill("Ada")
    player.choose("clock", "[name=minutes][value='3']")
    holds(turns="alternate", clock=180)
    player.choose("turns", "[value=together]")
    holds(clock=180, minutes=3, keys="automatic")
    player.rules("clock")("[name=clock]").fill("5")
    expect(player("[name=minutes]:checked")).to_have_count(0)

    player.choose("handicap", "[name=easier_for][value=own]", "[name=help][value='2']")
    player.choose("games", "[value=classic]")
    holds(help=2, easier_pegs=3)
    player.click("#rules-editor details[open] summary")
    player("[name=game][value=standard]").check()
    player.choose("scoring", "[name=seat][value=red]").rules("handicap-numbers")
    for name, same in (("easier_pegs", "5"), ("easier_colours", "8"), ("head_start", "0")):
        player(f"[name={name}]").fill(same)
    expect(player("[data-rule=easier_pegs] .errors")).to_contain_text("changes nothing")
    for name, value in (("easier_pegs", "4"), ("easier_colours", "3"), ("head_start", "6")):
        player(f"[name={name}]").fill(value)
    expect(player("[data-rule=easier_colours] .errors")).to_contain_text("No code fits the easier")
    player.click("[data-rule=easier_colours] [data-step='1']")
    player.page.reload()
    player.press("Get the link")
    rules = rules_of(server, player)
    assert (rules["turns"], rules["clock"]) == ("together", 5)
    assert rules["handicap"] == {"seat": "red", "pegs": 4, "colours": 4, "head_start": 6}


def hints_for_me_follow_my_peg_through_a_reload(player, server):
    player.go("/new/")("[name=name]").fill("Ada")
    mine = player.rules("hints")("[data-group=hints] label:has-text('Me') input")
    player.click(mine)
    player.choose("scoring", "[name=seat][value=red]")
    expect(mine).to_have_value("red")
    player.page.reload()
    expect(mine).to_be_checked()
    player.press("Get the link")
    assert rules_of(server, player)["coach"] == "red"
    expect(player("#proposal")).to_contain_text("Hints for you")
    player.clear_data().page.reload()  # as the guest
    expect(player("#proposal .special")).to_have_text("Hints for Ada")


def a_custom_game_comes_back_from_a_quick_duel(player, server):
    player.go("/new/").rules("board").press("Colours: fewer")
    player.done()
    for way in ("quick", "board"):
        player(f"[name=way][value={way}]").check()
    expect(player("[data-manner=board]")).to_have_text("take turns")  # its length isn't known
    player("[name=name]").fill("Ada")
    player.press("Get the link")
    assert rules_of(server, player) == to_builtins(Rules(colours=7))


def solo_has_its_own_rules(player, server):
    player.go("/solo/").rules("board").press("Rows: more")
    player.press("Play by these rules")
    assert rules_of(server, player)["rows"] == 13


def test_the_editor_shows_little_explains_what_is_wrong_and_starts_what_it_shows(visitor, server):
    player = visitor()
    no_view_has_more_than_15_controls(player)
    illegal_rules_are_explained_beside_their_field(player.clear_data())
    a_number_out_of_range_stays_as_typed_and_starts_nothing(player.clear_data(), server)
    clock_and_handicap_keep_in_step_with_the_other_rules(player.clear_data(), server)
    hints_for_me_follow_my_peg_through_a_reload(player.clear_data(), server)
    a_custom_game_comes_back_from_a_quick_duel(player.clear_data(), server)
    solo_has_its_own_rules(player.clear_data(), server)
    the_picture_follows_the_rules_and_fits_sideways(player.clear_data())
