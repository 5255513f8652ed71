"""The forms that start a match or a practice, and join a match."""

from dataclasses import asdict
from typing import Any, get_args

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from msgspec import to_builtins

from games.match import ids, kinds
from games.match.labels import explain
from games.match.practice import LESSONS
from games.match.user_text import clean_name
from games.protocol import incoming
from games.protocol.incoming import Opponent
from scoring import rules, ways
from scoring.refusal import N_, Refusal
from scoring.seats import SEATS

SOLO_GAMES = {"classic": rules.PRESETS["classic"], **rules.LEVELS}


def _choices(*values: str) -> list[tuple[str, str]]:
    return [(value, value) for value in values]


class _NumberField(forms.IntegerField):
    def to_python(self, value: Any) -> int | None:
        if isinstance(value, str) and len(value := value.strip()) > incoming.MOST_DIGITS:
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return super().to_python(value)


class _HandicapField(forms.CharField):
    """As JSON, which the page's script makes of its several controls."""

    def clean(self, value: Any) -> Any:
        try:
            return to_builtins(incoming.parse(incoming.HANDICAP, super().clean(value) or "null"))
        except Refusal as refusal:
            raise forms.ValidationError(explain(refusal)) from None


class NameForm(forms.Form):
    name = forms.CharField(required=False, label=_("Your name"))

    @property
    def needs_name(self) -> bool:
        return True

    def clean_name(self) -> str:
        return self._cleaned_name("name", self.needs_name)

    def _cleaned_name(self, field: str, needed: bool) -> str:
        if not (self.cleaned_data[field] or needed):
            return ""
        try:
            return clean_name(self.cleaned_data[field])
        except Refusal as refusal:
            raise forms.ValidationError(explain(refusal)) from None


class JoinForm(NameForm):
    agree = _NumberField(required=False)  # the proposal that the guest was looking at


class NicknameForm(NameForm):
    @property
    def needs_name(self) -> bool:
        return False


class StartForm(NameForm):
    """Starts a match. Beside the fields below, it has one for each field of `Rules`.

    Those override the preset and the way only if `tuned` is set, which the page's script does once
    it has filled them in. The switch for Escape needs no script.
    """

    opponent = forms.ChoiceField(choices=_choices(*get_args(Opponent)), required=False)
    other_name = forms.CharField(required=False)  # on one device
    level = forms.ChoiceField(choices=_choices(*SOLO_GAMES), required=False)  # solo, at once
    once = forms.CharField(required=False)  # new each time that the form is shown
    seat = forms.ChoiceField(choices=_choices(*SEATS), required=False)
    preset = forms.ChoiceField(choices=_choices(*rules.PRESETS), required=False)
    way = forms.ChoiceField(choices=_choices(*ways.WAYS), required=False)
    tuned = forms.BooleanField(required=False)

    @property
    def kind(self) -> kinds.Kind:
        """Also of a form that is refused."""
        opponent = "solo" if self.data.get("level") else self.data.get("opponent", "")
        return kinds.for_opponent(opponent, in_browser=True)

    @property
    def needs_name(self) -> bool:
        return self.kind.two_people

    @property
    def sits_at(self) -> dict[str, bool]:
        """Which seat's button is checked."""
        red = self.data.get("seat") == "red"
        return {"blue": not red, "red": red}

    def clean_other_name(self) -> str:
        return self._cleaned_name("other_name", self.kind.names_both_players)

    def repeatable_id(self, secret: str) -> str | None:
        """The match's id, the same if the form comes twice, as after a double tap."""
        if not self.cleaned_data["once"]:
            return None
        return ids.match_id_for(secret, repr(self.cleaned_data))

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("level"):
            return data | {"opponent": "solo", "rules": SOLO_GAMES[data["level"]]}
        try:
            data["rules"] = self._game().amended(self._single_rules())
            self.kind.check_rules(data["rules"])
        except Refusal as refusal:
            raise forms.ValidationError(explain(refusal)) from None
        return data

    def _game(self) -> rules.Rules:
        preset = rules.preset(self.cleaned_data.get("preset") or rules.DEFAULT_PRESET)
        return ways.played(self.cleaned_data.get("way") or "board", preset)

    def _single_rules(self) -> dict[str, Any]:
        names = rules.FIELDS if self.cleaned_data.get("tuned") else ["escape"]
        given = {name: self.cleaned_data.get(name) for name in names}
        return {name: value for name, value in given.items() if value not in (None, "")}

    def typed_rules(self) -> dict[str, Any]:
        """The rules as they were sent, legal or not, to fill the form again."""
        return asdict(self._game()) | self._single_rules()


def _rule_fields() -> dict[str, forms.Field]:
    """A field for each rule, of its type. `Rules` itself says which values are legal."""
    types = {int: _NumberField, bool: forms.BooleanField, str: forms.CharField}
    plain = {name: each for name, each in rules.FIELDS.items() if name != "handicap"}
    found = {name: types[each](required=False) for name, each in plain.items()}
    found["handicap"] = _HandicapField(required=False)
    # The page shows this one as a switch, which sends nothing when it is off.
    return found | {"keys": forms.CharField(required=False, empty_value="by_hand")}


StartForm.declared_fields.update(_rule_fields())  # which are also its `base_fields`


class InviteForm(StartForm):
    """Only its rules are read."""

    @property
    def kind(self) -> kinds.Kind:
        return kinds.FRIEND

    @property
    def needs_name(self) -> bool:
        return False


class PracticeForm(forms.Form):
    """Nobody types these fields, so a wrong one is refused and not shown again."""

    once = forms.CharField(required=False)

    def read(self) -> dict[str, Any]:
        if not self.is_valid():
            message = N_("The message is malformed: %(detail)s")
            raise Refusal("bad_message", message, detail=", ".join(self.errors))
        return self.cleaned_data


class RetryForm(PracticeForm):
    row = _NumberField()


class PuzzleForm(PracticeForm):
    """With no field, it asks for the level that suits the player."""

    level = _NumberField(required=False, min_value=1, max_value=incoming.HIGHEST_LEVEL)
    own = forms.BooleanField(required=False)  # from the player's own games, while they hold any
    position = forms.CharField(required=False)  # from a link, as JSON


class LessonForm(PracticeForm):
    step = _NumberField(min_value=1, max_value=len(LESSONS))
    match = forms.CharField(required=False)


class AnswerForm(forms.Form):
    """The guest's answer to the rules, which the page's script sends with the name."""

    agree = _NumberField(required=False)  # the proposal that the guest accepts
    proposal = _NumberField(required=False)  # or the one that `rules` replace


def read_answer(data: QueryDict) -> incoming.Agree | incoming.Propose:
    form = AnswerForm(data)
    if form.is_valid():
        agree, proposal = form.cleaned_data["agree"], form.cleaned_data["proposal"]
        if agree is not None and proposal is None:
            return incoming.Agree(agree)
        if proposal is not None and agree is None:
            return incoming.Propose(proposal, rules=_rule_changes(data.get("rules", "")))
    raise Refusal("bad_message", N_("Either agree to the rules or propose others."))


def _rule_changes(text: str) -> object:
    try:
        return incoming.parse(incoming.RULE_CHANGES, text)
    except Refusal as refusal:
        raise Refusal("bad_rules", refusal.message, **refusal.values) from None
