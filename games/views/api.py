"""HTTP for programs. No view here changes anything by a cookie, so none needs a CSRF token."""

from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.views.decorators.csrf import csrf_exempt

from games import runtime
from games.computer import puzzles, retries, reviews
from games.friends import pairs
from games.limits import clients, rates
from games.match import kinds, moves
from games.match.user_text import clean_name
from games.pages import links
from games.play import invitations, unfriending, writer
from games.players import credentials, identity, viewers
from games.protocol import incoming, outgoing
from games.realtime import rooms
from games.storage import store
from games.storage.database import in_database
from games.views.errors import refused
from scoring.refusal import N_, Refusal
from scoring.seats import Seat, other

View = Callable[..., Coroutine[Any, Any, HttpResponse]]


def endpoint(method: str) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @csrf_exempt
        @wraps(view)
        async def checked(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            if request.method == method:
                response = await view(request, **kwargs)
            else:
                wrong = Refusal("bad_message", N_("Use %(method)s here."), method=method)
                response = refused(request, wrong, status=405)
                response["Allow"] = method
            add_never_cache_headers(response)
            return response

        return checked

    return decorate


def json_response(body: object, status: int = 200) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(body), content_type="application/json", status=status)


@endpoint("POST")
async def create(request: HttpRequest) -> HttpResponse:
    asked = incoming.parse(incoming.NEW_MATCH, request.body)
    rules = incoming.chosen_rules(asked.preset, asked.rules, moves.DEFAULT_RULES)
    kind = kinds.for_opponent(asked.opponent, in_browser=False)
    state = moves.new_match(
        kind,
        asked.seat,
        rules,
        runtime.world(),
        name=clean_name(asked.name),
        other_name=_other_name(asked, kind),
        opponent=asked.opponent,
    )
    token = identity.new_secret()
    other_token = identity.new_secret() if kind.names_both_players else None
    await rates.charge_for_new(clients.client_of(request))
    await writer.create(state, token, other_token)
    return seated(request, state.id, asked.seat, token, other_token)


def _other_name(asked: incoming.NewMatch, kind: kinds.Kind) -> str:
    if kind.names_both_players != (asked.other_name is not None):
        raise Refusal("bad_message", N_("“other_name” and the opponent “local” go together."))
    return "" if asked.other_name is None else clean_name(asked.other_name)


@endpoint("POST")
async def join(request: HttpRequest, match_id: str) -> HttpResponse:
    asked = incoming.parse(incoming.JOIN, request.body)
    if (await in_database(store.load, match_id)).invited_from:
        return await _join_as_friend(request, match_id, asked.name)
    token = identity.new_secret()
    state = await writer.join(match_id, asked.name, token)
    return seated(request, match_id, other(state.match.host), token)


async def _join_as_friend(request: HttpRequest, match_id: str, name: str) -> HttpResponse:
    token = identity.bearer_token(request) or ""
    await invitations.join(await _circle_of(request, token), match_id, name, token, None)
    seat = await in_database(credentials.seat_of, match_id, token)
    return seated(request, match_id, credentials.playing(seat), token)


@endpoint("POST")
async def invite(request: HttpRequest, match_id: str) -> HttpResponse:
    """The reply has the same token, which is how the friend knows whose the new seat is."""
    token = await seat_token(request, match_id)
    asked = incoming.parse(incoming.INVITE, request.body or b"{}")
    pair = (await _circle_of(request, token)).friend_in(match_id)
    source = pair.meeting(match_id)
    assert source
    source = source if source.match.first_round else pair.latest
    chosen = incoming.chosen_rules(asked.preset, asked.rules, pair.last_rules(source.seat))
    await rates.charge_for_new(clients.client_of(request))
    is_chosen = asked != incoming.Invite()
    state, seat = await invitations.invite(pair, source, chosen if is_chosen else None, token)
    return seated(request, state.id, seat, token)


@endpoint("POST")
async def unfriend(request: HttpRequest, match_id: str) -> HttpResponse:
    circle = await _circle_of(request, await seat_token(request, match_id))
    pair = circle.pair_in(match_id)
    if pair is None or not pair.begun:
        raise pairs.not_friends()
    await unfriending.unfriend(pair)
    return json_response({})


async def seat_token(request: HttpRequest, match_id: str) -> str:
    await in_database(store.stored_version, match_id)  # an unknown match before a wrong token
    token = identity.bearer_token(request)
    if not (token and await in_database(credentials.seat_of, match_id, token)):
        raise identity.bad_token()
    return token


async def _circle_of(request: HttpRequest, token: str) -> pairs.Circle:
    return await in_database(pairs.circle_of, identity.digest(token), clients.client_of(request))


@endpoint("GET")
async def match(request: HttpRequest, match_id: str) -> HttpResponse:
    state = await in_database(store.load, match_id)
    viewer = await in_database(viewers.by_token, state, request)
    return json_response(rooms.view_now(state, viewer))


@endpoint("GET")
async def review(request: HttpRequest, match_id: str, number: int) -> HttpResponse:
    state = await in_database(store.load, match_id)
    # The page reads reviews here too.
    viewer = await in_database(viewers.by_token, state, request, or_cookie=state.kind.hides_pegs)
    viewer.require_code_access()
    client = clients.client_of(request)
    if "respond-async" not in request.headers.get("Prefer", "").lower():
        return json_response(await reviews.review_of(match_id, number, client))
    reply = await reviews.review_or_progress(match_id, number, client)
    return json_response(reply, 202 if isinstance(reply, outgoing.ReviewPending) else 200)


@endpoint("POST")
async def retry(request: HttpRequest, match_id: str, number: int) -> HttpResponse:
    asked, client = incoming.parse(incoming.RETRY, request.body), clients.client_of(request)
    played = await in_database(store.load, match_id)
    (await in_database(viewers.by_token, played, request)).require_code_access()
    await rates.charge_for_new(client)
    state = await retries.set_up(played, number, asked.row, client)
    token = identity.new_secret()
    await writer.create(state, token)
    return seated(request, state.id, state.match.host, token)


@endpoint("POST")
async def puzzle(request: HttpRequest) -> HttpResponse:
    asked, client = incoming.parse(incoming.NEW_PUZZLE, request.body), clients.client_of(request)
    rules = incoming.chosen_rules(asked.preset, None, moves.DEFAULT_RULES)
    await rates.charge_for_attempt(client)
    new, token = await puzzles.at_level(asked.level, rules, client), identity.new_secret()
    await writer.create(new.state, token, also=new.store)
    return seated(request, new.state.id, new.state.match.host, token)


def seated(
    request: HttpRequest, match_id: str, seat: Seat, token: str, other_token: str | None = None
) -> HttpResponse:
    url = links.match_url(request, match_id)
    return json_response(outgoing.Seated(match_id, url, seat, token, other_token), status=201)
