"""The checker: every confirmed action is stored, once, and nothing else is."""

import json
from collections import Counter

from games.players import identity
from scoring import lobby, play
from scoring.keys import keys_for
from scoring.rules import Rules
from scoring.seats import SEATS
from solver.counting import codes_left

MOVES = ("set_code", "guess", "keys")


def audit(run, server):
    assert set(run.created) <= {id for (id,) in server.sql("SELECT id FROM games_match")}
    timed_out = """SELECT match_id, version FROM games_round
        JOIN games_match ON games_match.id = match_id WHERE games_round.ending = 'out_of_time'"""
    assert sorted(server.sql(timed_out)) == sorted((id, 3) for id in run.flags)
    invitations = "SELECT id, invited_from_id FROM games_match WHERE invited_from_id IS NOT NULL"
    invited = [(game.id, game.invited_from) for game in run.games if game.invited_from]
    assert sorted(server.sql(invitations)) == sorted(invited)
    for game in run.games:
        audit_game(game, server)


def audit_game(game, server):
    def stored(table, *columns):
        """Its rows there. JSON comes parsed from PostgreSQL, and as text from SQLite."""
        key = "id" if table == "match" else "match_id"
        query = f"SELECT {', '.join(columns)} FROM games_{table} WHERE {key} = '{game.id}'"
        return [tuple(map(loaded, row)) for row in server.sql(f"{query} ORDER BY id")]

    [(rules, winner, version)] = stored("match", "rules", "winner", "version")
    moves, match = audit_moves(game, server, stored, Rules(**rules))
    assert winner_of(match, stored) == winner
    changes = len(moves) + audit_returns(game, stored) + audit_erasures(game, stored)
    spares = sum(round.spares_kept for round in match.rounds)
    # Created, joined and agreed, and then one for each change: so none was made twice.
    assert version == (1 if len(game.seats) == 1 else 3) + changes + spares
    rows = {(m["round"], m["row"], tuple(m["pegs"])) for _, m in moves if "pegs" in m}
    for tab in game.all_tabs:
        assert (tab.view["version"], tab.view["winner"]) == (version - spares, winner)
        assert tab.rows_seen == rows
    for number, review in game.reviews.items():
        round = match.rounds[number - 1]
        left = codes_left(round.rules, tuple((row.pegs, row.keys) for row in round.rows))
        assert [review["codes"], *(row["left"] for row in review["rows"])] == left


def loaded(value):
    return json.loads(value) if isinstance(value, str) and value[:1] in ("[", "{") else value


def audit_moves(game, server, stored, rules):
    """Returns the stored moves, and the match that they and the confirmed spares make."""
    columns = "id", "number", "maker", "breaker", "code", "escaped", "spares_kept", "score"
    spares = {c["round"]: tuple(c["code"]) for _, c in game.confirmed if c["type"] == "spare"}
    rounds, moves = stored("round", *columns), []
    match = lobby.start_agreed("blue", rules, first_maker=rounds[0][2])
    for round_id, number, maker, breaker, code, escaped, *_ in rounds:
        query = f'SELECT "row", pegs, black, white FROM games_guess WHERE round_id = {round_id}'
        guesses = sorted(tuple(map(loaded, row)) for row in server.sql(query))
        first_code = guesses[escaped - 1][1] if escaped else code
        moves.append((maker, {"type": "set_code", "round": number, "code": first_code}))
        match = play.set_code(match, maker, number, tuple(first_code))
        if number in spares:
            match = play.keep_spare(match, maker, number, spares[number])
        for row, pegs, black, white in guesses:
            assert (black, white) == keys_for(code, pegs)
            place = {"round": number, "row": row}
            moves.append((breaker, {"type": "guess", **place, "pegs": pegs}))
            match = play.guess(match, breaker, number, row, tuple(pegs), 0)
            if match.rounds[number - 1].phase == "keying":
                moves.append((maker, {"type": "keys", **place, "black": black, "white": white}))
                match = play.place_keys(match, maker, number, row, (black, white))
    by_people = [move for move in moves if move[0] in game.seats]
    confirmed = [move for move in game.confirmed if move[1]["type"] in MOVES]
    assert Counter(map(json.dumps, by_people)) == Counter(map(json.dumps, confirmed))
    replayed = [(list(r.code), r.escaped, r.spares_kept, r.score) for r in match.rounds]
    assert replayed == [round[4:] for round in rounds]
    return moves, match


def winner_of(match, stored):
    """The replay knows no time, so the stored clocks decide what it leaves drawn."""
    if match.result.winner != "draw":
        return match.result.winner
    times = stored("round", "breaker", "clock_used")
    blue, red = (sum(used for breaker, used in times if breaker == seat) for seat in SEATS)
    assert match.rules.clock or blue == red == 0
    return "draw" if blue == red else "blue" if blue < red else "red"


def audit_returns(game, stored):
    """Returns how many changes they made. A request whose reply was lost is one too."""
    [(requests,)] = stored("match", "seat_requests")
    asked = requests["kept"] if requests else []
    admitted = {each["id"]: each["digest"] for each in asked if each["answer"] == "admitted"}
    assert set(admitted) == {c["request"] for _, c in game.confirmed if c["type"] == "admit"}
    roles = dict(stored("credential", "digest", "role"))
    assert {digest for digest, role in roles.items() if role} == set(admitted.values())
    assert all(identity.digest(seat["token"]) in roles for seat in game.seats.values())
    for tab in game.tabs.get(game.returning, ()):
        assert not tab.open_codes_seen & game.hidden_before_return
    return len(asked) + len(admitted)


def audit_erasures(game, stored):
    """Returns how many changes they made."""
    assert {seat for seat, name in stored("seat", "colour", "name") if not name} == game.erased
    messages = stored("message", "seat", "text")
    assert [message for message in messages if message[1]] == game.chat
    assert len(messages) == sum(command["type"] == "chat" for _, command in game.confirmed)
    return len(game.erased)
