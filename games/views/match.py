"""A match's one address, and the ways to take a seat there."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from msgspec import to_builtins

from games.computer import reviews
from games.forms import JoinForm, read_answer
from games.friends import listing, nicknames
from games.limits import clients
from games.match import labels, moves
from games.match.state import MatchState
from games.models import Match
from games.pages import links, ways
from games.play import invitations, seat_requests, writer
from games.players import credentials, identity, match_list, viewers
from games.players.rivalry import rivalry
from games.protocol import incoming, outgoing
from games.realtime import rooms
from games.storage import store
from games.storage.database import async_to_sync
from games.views import live
from games.views.api import json_response
from games.views.decorators import allow_sockets, for_browser
from games.views.errors import wants_json
from scoring.refusal import Refusal
from scoring.seats import Seat, other


@require_safe
@for_browser
def match(request: HttpRequest, match_id: str) -> HttpResponse:
    state, secret = store.load(match_id), identity.sent_secret(request)
    name = match_list.last_name(secret) if secret and state.match.phase == "lobby" else ""
    return match_page(request, state, JoinForm(initial={"name": name}))


@require_POST
def join(request: HttpRequest, match_id: str) -> HttpResponse:
    view = _join_by_script if wants_json(request) else _join_by_form
    return view(request, match_id=match_id)


@for_browser
def _join_by_script(request: HttpRequest, match_id: str) -> HttpResponse:
    name, secret = request.POST.get("name", ""), identity.browser_secret(request)
    if not _own_seat(request, match_id):
        try:
            if store.load(match_id).invited_from:
                _join_as_friend(request, match_id, name, read_answer(request.POST))
            else:
                async_to_sync(writer.join_with)(match_id, name, secret, read_answer(request.POST))
        except Refusal:
            # After a double tap, the first request may have taken the seat meanwhile.
            if not _own_seat(request, match_id):
                raise
    state = store.load(match_id)
    return json_response(outgoing.Joined(rooms.view_now(state, viewers.by_cookie(state, request))))


@for_browser
def _join_by_form(request: HttpRequest, match_id: str) -> HttpResponse:
    form, page = JoinForm(request.POST), reverse("match", args=[match_id])
    if _own_seat(request, match_id):
        return redirect(page)
    if not form.is_valid():
        return match_page(request, store.load(match_id), form)
    name, agree = form.cleaned_data["name"], form.cleaned_data["agree"]
    state = store.load(match_id)
    try:
        if state.invited_from:
            is_current = agree == len(state.match.proposals)
            _join_as_friend(request, match_id, name, incoming.Agree(agree) if is_current else None)
        else:
            async_to_sync(writer.join)(match_id, name, identity.browser_secret(request), agree)
    except Refusal as refusal:
        if state.invited_from or refusal.code not in ("match_full", "not_allowed"):
            raise
        return redirect(page + "#late")
    return redirect(page if agree else page + "#suggest")


def _join_as_friend(
    request: HttpRequest, match_id: str, name: str, answer: moves.Answer | None
) -> None:
    circle, secret = live.own_circle(request), identity.browser_secret(request)
    async_to_sync(invitations.join)(circle, match_id, name, secret, answer)


@require_POST
@for_browser
def decline(request: HttpRequest, match_id: str) -> HttpResponse:
    """An invitation from a friend, with or without its seat."""
    state, circle = store.load(match_id), live.own_circle(request)
    if not (state.invited_from and circle.is_invited_to(match_id)):
        raise writer.reserved()
    if seat := _own_seat(request, match_id):
        async_to_sync(writer.play)(match_id, seat, incoming.Leave())
    elif not state.match.result:
        _join_as_friend(request, match_id, circle.friend_in(match_id).own_name, incoming.Leave())
    return json_response({})


@require_safe
@for_browser
def tally(request: HttpRequest, match_id: str) -> HttpResponse:
    """A piece for the result screen: the rivalry, and advice to save a player link."""
    state, seat = store.load(match_id), credentials.playing(_own_seat(request, match_id))
    pair = live.own_circle(request).pair_in(match_id) if state.kind.apart else None
    matches_as = pair.matches_as if pair and not state.kind.names_both_players else None
    context = {
        "rivalry": rivalry(state, seat, matches_as),
        "friend_page": pair and pair.are_friends and reverse("friend", args=[match_id]),
        "own_name": labels.name_at(state, seat) if state.kind.shared_device else None,
        "rival": labels.name_at(state, other(seat)),
        "uncounted": Match.objects.filter(id=match_id, uncounted=True).exists(),
        "has_link": credentials.player_of(identity.browser_secret(request)).exists(),
    }
    return render(request, "parts/rivalry.html", context)


def _own_seat(request: HttpRequest, match_id: str) -> Seat | None:
    return credentials.seat_of(match_id, identity.browser_secret(request))


def _friend_in(request: HttpRequest, state: MatchState) -> listing.Friend | None:
    """The other player of an invitation, if this browser has sent it or may accept it."""
    circle = live.own_circle(request)
    if not (circle.is_invited_to(state.id) or _own_seat(request, state.id)):
        return None
    return next((each for each in listing.friends_in(circle) if each.pair.meeting(state.id)), None)


def _nickname(request: HttpRequest, state: MatchState) -> str:
    digest = identity.digest(identity.browser_secret(request))
    return nicknames.in_match(digest, state.id, clients.client_of(request))


def match_page(
    request: HttpRequest,
    state: MatchState,
    form: JoinForm | None = None,
    template: str = "games/match.html",
) -> HttpResponse:
    viewer = viewers.by_cookie(state, request)
    seat = viewer.seat
    origin, url = links.share_origin(request), links.match_url(request, state.id)
    seat_is_free = state.match.phase == "lobby" and len(state.names) == 1
    inviting = seat is not None and state.match.phase == "lobby" and not state.invited_from
    friend = _friend_in(request, state) if seat_is_free and state.invited_from else None
    if friend and form and not form.is_bound:
        form = JoinForm(initial={"name": friend.pair.own_name})
    may_join = seat is None and seat_is_free and (friend is not None or not state.invited_from)
    context = {
        "view": to_builtins(rooms.view_now(state, viewer)),
        "host_name": labels.name_at(state, state.match.host),
        "way": ways.title(state.match.rules) if state.kind.starts_in_lobby else "",
        "terms": labels.special_terms(state) if seat is None else [],
        "names": [name for name in state.names.values() if name],
        "invited": may_join,
        "friend_name": friend and friend.name,
        "nickname": _nickname(request, state) if (seat or friend) and state.kind.apart else "",
        "may_see_code": viewer.may_see_code,
        "kind": state.kind,
        "form": form,
        "origin": origin,
        "url": url,
        "url_is_local": links.is_local(origin),
        "qr": links.qr_code(url) if inviting else None,
    }
    page = render(request, template, context, status=400 if form and form.errors else 200)
    allow_sockets(request, page, origin)  # the lobby fetches the shared address
    # A shared device's link will work only once.
    if seat is None and (
        context["invited"] or state.kind.shared_device or seat_requests.can_be_asked(state)
    ):
        identity.keep_spare_cookie(request, page)
    return page


@require_safe
@for_browser
def review(request: HttpRequest, match_id: str, number: int) -> HttpResponse:
    """The match page, whose script opens the review that the address names."""
    state = store.load(match_id)
    viewers.by_cookie(state, request).require_code_access()
    reviews.finished_round(state, number)
    return match_page(request, state, template="games/review.html")
