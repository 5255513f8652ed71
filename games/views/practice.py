"""Starting a practice from a page: a retry from the review, a puzzle, or a code of the lesson."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import runtime
from games.computer import puzzles, retries
from games.forms import LessonForm, PracticeForm, PuzzleForm, RetryForm
from games.limits import clients, rates
from games.match import ids, moves, practice
from games.match.state import MatchState
from games.play import writer
from games.players import identity, puzzle_records, viewers
from games.protocol import incoming, outgoing
from games.storage import store
from games.storage.database import async_to_sync
from games.views.api import json_response
from games.views.decorators import for_browser
from games.views.errors import wants_json


@require_POST
@for_browser
def retry(request: HttpRequest, match_id: str, number: int) -> HttpResponse:
    asked, client = RetryForm(request.POST).read(), clients.client_of(request)
    played = store.load(match_id)
    viewers.by_cookie(played, request).require_code_access()
    async_to_sync(rates.charge_for_new)(client)
    state = async_to_sync(retries.set_up)(played, number, asked["row"], client)
    state = _create(request, state, asked)
    origin = {"match": match_id, "round": number, "row": asked["row"]}
    return json_response(outgoing.Started(reverse("match", args=[state.id], query=origin)))


@require_http_methods(["GET", "HEAD", "POST"])
@for_browser
def lesson(request: HttpRequest) -> HttpResponse:
    """`match` is the invitation that the player came from, to lead back to at the end."""
    if request.method != "POST":
        return redirect("rules")
    asked = LessonForm(request.POST).read()
    async_to_sync(rates.charge_for_attempt)(clients.client_of(request))
    state = _create(request, practice.lesson(asked["step"], runtime.world()), asked)
    back = {"match": asked["match"]} if ids.is_match_id(asked["match"]) else None
    return redirect(reverse("match", args=[state.id], query=back))


@require_http_methods(["GET", "HEAD", "POST"])
@for_browser
def puzzle(request: HttpRequest) -> HttpResponse:
    """A link's page reads the position from its address, and posts it here."""
    if request.method != "POST":
        if not request.GET:
            return redirect(reverse("solo") + "#puzzles")
        page = render(request, "games/puzzle.html")
        identity.keep_spare_cookie(request, page)
        return page
    asked, client = PuzzleForm(request.POST).read(), clients.client_of(request)
    secret = identity.browser_secret(request)
    async_to_sync(rates.charge_for_attempt)(client)
    if asked["position"]:
        position = incoming.parse(incoming.POSITION, asked["position"])
        new = async_to_sync(puzzles.from_link)(position, client)
    elif asked["own"] and (unsolved := puzzle_records.own_puzzles(secret).unsolved):
        match_id, number = unsolved[0]
        new = async_to_sync(puzzles.from_round)(store.load(match_id), number, client)
    else:
        level = asked["level"] or puzzle_records.level_for(secret)
        new = async_to_sync(puzzles.at_level)(level, moves.DEFAULT_RULES, client)
    url = reverse("match", args=[_create(request, new.state, asked, new.store).id])
    return json_response(outgoing.Started(url)) if wants_json(request) else redirect(url)


@require_POST
@for_browser
def puzzle_from_round(request: HttpRequest, match_id: str, number: int) -> HttpResponse:
    asked, client = PracticeForm(request.POST).read(), clients.client_of(request)
    played = store.load(match_id)
    viewers.by_cookie(played, request).require_code_access()
    async_to_sync(rates.charge_for_attempt)(client)
    new = async_to_sync(puzzles.from_round)(played, number, client)
    state = _create(request, new.state, asked, new.store)
    origin = {"match": match_id, "round": number}
    return json_response(outgoing.Started(reverse("match", args=[state.id], query=origin)))


@require_safe
@for_browser
def own_puzzles(request: HttpRequest) -> HttpResponse:
    """A piece of "Play alone", which its script fetches again as more rounds are reviewed."""
    own = puzzle_records.own_puzzles(identity.browser_secret(request))
    return render(request, "parts/own_puzzles.html", {"own_puzzles": own})


def _create(
    request: HttpRequest,
    state: MatchState,
    asked: dict[str, object],
    also: writer.Also | None = None,
) -> MatchState:
    """The same form twice, as after a double tap, gives one practice."""
    secret = identity.browser_secret(request)
    if asked["once"]:
        state = replace(state, id=ids.match_id_for(secret, repr((request.path, asked))))
    return async_to_sync(writer.create)(state, secret, also=also)
