"""Home and the set-up pages."""

from tests.browser.waiting import expect
from tests.client import CODE, Socket, get, guessing, join


def rules_of(server, player):
    return get(server, player.match_id).json()["rules"]


def switch_language(player, code):
    player.click(player("[data-opens]").first)
    player.click(f"[name=language][value={code}]")
    expect(player("html")).to_have_attribute("lang", code)


def friend_in(server, match_id, name):
    return Socket(server, match_id, join(server, match_id, name)["token"])


def a_second_link_takes_two_presses_and_can_be_cancelled(player, server):
    player.go("/new/")
    expect(player.page.get_by_role("button", name="Get the link")).to_be_in_viewport(ratio=1)
    player("[name=preset][value=advanced]").check()
    player.click("[name=turns][value=together]")
    player("[name=name]").fill("Ada")
    player.page.keyboard.press("Enter")
    first, chosen = player.match_id, rules_of(server, player)
    assert (chosen["blanks"], chosen["turns"], chosen["keys"]) == (True, "together", "automatic")
    player.page = player.new_tab()
    player.go().follow("Play a friend")
    player.page.wait_for_url("**/new/")
    player.press("Get the link")
    again = get(server, player.match_id).json()
    assert again["id"] != first
    assert (again["rules"], again["players"]["blue"]["name"]) == (chosen, "Ada")
    player.press("Cancel the invitation")
    player.press("Cancel it")
    expect(player("#verdict")).to_have_text("The invitation was cancelled")


def friends_who_start_to_wait_appear_and_five_are_in_sight(player, server):
    same = player.without_browser(server)
    invited = same.start()
    player.take_cookie(same)
    expect(player.go()("#matches")).to_contain_text("Waiting")
    friend = friend_in(server, invited, "<b>Bo</b>")
    friend.do("propose", proposal=1)
    player.comes_back()
    expect(player("#waiting")).to_have_text("<b>Bo</b> suggests other rules")
    expect(player("#matches")).to_be_hidden()

    same.socket(invited).do("agree", proposal=2)
    friend.do("call_off")
    for _ in range(4):
        friend_in(server, same.start(), "<b>Bo</b>").do("call_off")
    friends = player.go()("#waiting a")
    expect(friends).to_have_text(["<b>Bo</b> asks to call the match off"] * 5)
    for link in (player.page.get_by_role("link", name="Play a friend"), *friends.all()):
        expect(link).to_be_in_viewport(ratio=1)


def the_list_is_refreshed_and_the_focus_stays(player, server):
    maker, breaker = guessing(server)
    player.sit(maker).go()
    expect(player(".shelf .standing")).to_have_text("Waiting")
    player(".tile").first.focus()
    breaker.do("guess", round=1, row=1, pegs=CODE)
    breaker.do("resign")
    player.comes_back()
    expect(player(".shelf .standing")).to_have_text("Win")
    expect(player(".shelf small")).to_contain_text("Standard · 0–12")
    expect(player(".shelf .runner")).to_have_attribute("data-seat", breaker.seat)
    expect(player(".tile").first).to_be_focused()


def an_open_solo_game_is_dropped_from_the_list(player):
    player.go("/solo/")
    player.click("[name=level][value=easy]")
    player.connected()
    player.go()
    player.press("Drop")
    player.press("Drop the game")
    expect(player("#matches")).to_be_hidden()
    expect(player.go("/solo/")(".solo-record")).to_have_count(0)


def test_home_remembers_the_player_and_keeps_their_matches_in_sight(visitor, server):
    player = visitor()
    a_second_link_takes_two_presses_and_can_be_cancelled(player, server)
    friends_who_start_to_wait_appear_and_five_are_in_sight(player.clear_data(), server)
    the_list_is_refreshed_and_the_focus_stays(player.clear_data(), server)
    an_open_solo_game_is_dropped_from_the_list(player.clear_data())


def a_form_sent_twice_is_one_game_but_after_back_a_new_one(player):
    player.go("/solo/")
    with player.page.expect_request(lambda request: request.method == "POST") as sent:
        player.click("[name=level][value=classic]")
    first = player.match_id
    resend = (
        "body => fetch('/', {method: 'POST', body: new URLSearchParams(body)}).then(r => r.url)"
    )
    assert player.page.evaluate(resend, sent.value.post_data) == player.page.url
    player.page.go_back()
    player("[name=level][value=classic]").click(position={"x": 9, "y": 9})
    assert player.match_id != first


def a_page_that_back_brings_out_of_memory_is_a_new_form(player):
    player.go("/computer/")
    once = player("[name=once]")
    before = once.input_value()
    player.page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(once).not_to_have_value(before)


def the_form_outlives_back_and_a_change_of_language(player):
    player.go("/new/")
    player("[name=preset][value=advanced]").check()
    player.click(".every-rule summary")
    player.press("Holes in a row: more")
    player("[name=name]").fill("Zdeněk")

    def holds_it():
        expect(player("[name=name]")).to_have_value("Zdeněk")
        expect(player("[name=max_same]")).to_have_value("6")
        expect(player("[name=blanks]")).to_be_checked()
        expect(player("[name=preset]:checked")).to_have_count(0)
        expect(player("[data-chosen]")).to_contain_text("6")

    player.go("/rules/").page.go_back()
    holds_it()
    switch_language(player, "cs")
    holds_it()
    player.go("/forget/").click("main button")
    expect(player.page.get_by_role("status").first).to_be_visible()
    expect(player.go("/new/")("[name=name]")).to_have_value("")


def a_choice_made_before_the_script_arrives_is_kept(player):
    held = []
    player.page.route("**/js/rules/form.*", lambda route: held.append(route))
    with player.page.expect_request("**/js/rules/form.*"):
        player.page.goto(f"{player.origin}/new/", wait_until="commit")
    player("[name=preset][value=classic]").check()
    player("[name=turns][value=together]").check()
    held[0].continue_()
    expect(player("[name=pegs]")).to_have_value("4")
    expect(player("[name=turns][value=together]")).to_be_checked()
    player.page.unroute("**/js/rules/form.*")


def after_a_refused_form_back_sends_nothing_again(player):
    player.go("/new/")
    player("[name=preset][value=classic]").check()
    player("[name=name]").fill("W" * 31)
    player.page.keyboard.press("Enter")
    expect(player(".errors")).to_contain_text("at most 30 characters")
    expect(player.page).to_have_url(f"{player.origin}/new/")
    assert player.go("/rules/").page.go_back().request.method == "GET"
    expect(player("[name=preset][value=classic]")).to_be_checked()


def the_cookie_error_can_be_left(player, leave):
    player.go("/new/")("[name=name]").fill("Ada")
    player.context.clear_cookies()
    player.page.keyboard.press("Enter")
    expect(player("main")).to_contain_text("cookies are off")
    player.page.wait_for_load_state()
    leave()
    expect(player("[name=name]")).to_have_value("Ada")


def test_a_form_loses_nothing_and_repeats_nothing_after_back_or_a_refusal(visitor):
    player = visitor()
    a_form_sent_twice_is_one_game_but_after_back_a_new_one(player)
    a_page_that_back_brings_out_of_memory_is_a_new_form(player)
    the_form_outlives_back_and_a_change_of_language(player.clear_data())
    after_a_refused_form_back_sends_nothing_again(player.clear_data())
    for leave in (player.page.reload, lambda: switch_language(player, "cs")):
        the_cookie_error_can_be_left(player.clear_data(), leave)
    a_choice_made_before_the_script_arrives_is_kept(player.clear_data())


def illegal_rules_are_explained_beside_their_field(player):
    player.go("/new/")
    player("[name=name]").fill("Ada")
    player.click(".every-rule summary")
    player.press("Rows: more")
    flaw = player("[data-rule=rows] .errors")
    expect(flaw).to_contain_text("at most 12 rows")
    player.click(".every-rule summary")
    player.press("Get the link")
    expect(player("[name=rows]")).to_be_focused()
    expect(flaw).to_be_in_viewport()
    player("[name=scoring][value=fewest]").check()
    expect(flaw).to_have_count(0)


def a_number_out_of_range_stays_as_typed_and_starts_nothing(player, server):
    player.go("/new/")
    player("[name=name]").fill("Ada")
    player.click(".every-rule summary")
    for name, wrong, why, right in (
        ("pegs", "8", "from 3 to 7", "４"),
        ("clock", "3", "from 5 to 3600 seconds", "1:30"),
        ("rows", "", "Enter a whole number from", " 10 "),
    ):
        field = player(f"[name={name}]")
        field.fill(wrong)
        player.press("Get the link")
        expect(player(f"[data-rule={name}] .errors")).to_contain_text(why)
        expect(field).to_be_focused()
        expect(field).to_have_value(wrong)
        field.fill(right)
    player.press("Get the link")
    rules = rules_of(server, player)
    assert (rules["pegs"], rules["clock"], rules["rows"]) == (4, 90, 10)


def clock_and_handicap_keep_in_step_with_the_other_rules(player, server):
    player.go("/new/")
    for part in (".easier", ".every-rule"):
        player.click(f"{part} summary")

    def holds(**values):
        for name, value in values.items():
            expect(player(f"[name={name}]:is(:checked, [role=spinbutton])")).to_have_value(
                str(value)
            )

    player.click("[data-rule=clock] [data-step='1']")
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
    player.click("#start .large")
    expect(player("[data-rule=easier_colours] .errors")).to_contain_text("No code fits the easier")
    player.click("[data-rule=easier_colours] [data-step='1']")
    player.page.reload()
    player.click("#start .large")
    rules = rules_of(server, player)
    assert (rules["turns"], rules["clock"]) == ("together", 5)
    assert rules["handicap"] == {"seat": "red", "pegs": 4, "colours": 4, "head_start": 6}


def hints_for_me_follow_my_peg_through_a_reload(player, server):
    player.go("/new/")("[name=name]").fill("Ada")
    for part in (".easier", ".every-rule"):
        player.click(f"{part} summary")
    mine = player(".coach-rule").get_by_label("Me", exact=True)
    player.click(mine)
    player.click("[name=seat][value=red]")
    expect(mine).to_have_value("red")
    player.page.reload()
    expect(mine).to_be_checked()
    player.press("Get the link")
    assert rules_of(server, player)["coach"] == "red"
    expect(player("#proposal")).to_contain_text("Hints for you")
    player.clear_data().page.reload()  # as the guest
    expect(player("#proposal .special")).to_have_text("Hints for Ada")


def solo_has_its_own_rules(player, server):
    player.go("/solo/").click("text=Your own rules…")
    player.press("Rows: more")
    player.press("Play by these rules")
    assert rules_of(server, player)["rows"] == 13


def test_the_rules_form_explains_what_is_wrong_and_starts_what_it_shows(visitor, server):
    player = visitor()
    illegal_rules_are_explained_beside_their_field(player)
    a_number_out_of_range_stays_as_typed_and_starts_nothing(player.clear_data(), server)
    clock_and_handicap_keep_in_step_with_the_other_rules(player.clear_data(), server)
    hints_for_me_follow_my_peg_through_a_reload(player.clear_data(), server)
    solo_has_its_own_rules(player.clear_data(), server)
