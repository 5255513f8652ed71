"""HTTP for programs. No view here changes anything by a cookie, so none needs a CSRF token."""

from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.views.decorators.csrf import csrf_exempt

from games import identity, outgoing, protocol, runtime
from games.computer import retries, reviews
from games.delivery import rooms
from games.limits import clients, rates
from games.match import commands
from games.match.user_text import clean_name
from games.pages import links
from games.play import writer
from games.players import viewers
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
    asked = protocol.parse(protocol.NEW_MATCH, request.body)
    rules = protocol.chosen_rules(asked.preset, asked.rules, commands.DEFAULT_RULES)
    name, other_name = clean_name(asked.name), _other_name(asked)
    table = commands.new_table(name, asked.seat, rules, asked.opponent, runtime.world(), other_name)
    token, other_token = identity.new_secret(), identity.new_secret() if table.is_local else None
    await rates.charge_for_new(clients.client_of(request))
    await writer.create(table, token, other_token)
    return seated(request, table.id, asked.seat, token, other_token)


def _other_name(asked: protocol.NewMatch) -> str:
    if (asked.opponent == "local") != (asked.other_name is not None):
        raise Refusal("bad_message", N_("“other_name” and the opponent “local” go together."))
    return "" if asked.other_name is None else clean_name(asked.other_name)


@endpoint("POST")
async def join(request: HttpRequest, match_id: str) -> HttpResponse:
    asked = protocol.parse(protocol.JOIN, request.body)
    token = identity.new_secret()
    table = await writer.join(match_id, asked.name, token)
    return seated(request, match_id, other(table.match.host), token)


@endpoint("GET")
async def match(request: HttpRequest, match_id: str) -> HttpResponse:
    table = await in_database(store.load, match_id)
    viewer = await in_database(viewers.by_token, table, request)
    return json_response(rooms.view_now(table, viewer))


@endpoint("GET")
async def review(request: HttpRequest, match_id: str, number: int) -> HttpResponse:
    table = await in_database(store.load, match_id)
    # The page reads reviews here too.
    viewer = await in_database(viewers.by_token, table, request, or_cookie=bool(table.challenge))
    viewer.require_insider()
    client = clients.client_of(request)
    if "respond-async" not in request.headers.get("Prefer", "").lower():
        return json_response(await reviews.review_of(match_id, number, client))
    reply = await reviews.review_or_progress(match_id, number, client)
    return json_response(reply, 202 if isinstance(reply, outgoing.ReviewPending) else 200)


@endpoint("POST")
async def retry(request: HttpRequest, match_id: str, number: int) -> HttpResponse:
    asked, client = protocol.parse(protocol.RETRY, request.body), clients.client_of(request)
    played = await in_database(store.load, match_id)
    (await in_database(viewers.by_token, played, request)).require_insider()
    await rates.charge_for_new(client)
    table = await retries.table_for(played, number, asked.row, client)
    token = identity.new_secret()
    await writer.create(table, token)
    return seated(request, table.id, table.match.host, token)


def seated(
    request: HttpRequest, match_id: str, seat: Seat, token: str, other_token: str | None = None
) -> HttpResponse:
    url = links.match_url(request, match_id)
    return json_response(outgoing.Seated(match_id, url, seat, token, other_token), status=201)
