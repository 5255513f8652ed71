from dataclasses import asdict, fields
from typing import Any, get_args

from django import forms
from django.utils.translation import gettext_lazy as _

from games import identity
from games.protocol import Opponent
from games.words import clean_name, explain
from scoring import rules
from scoring.refusal import Refusal
from scoring.seats import SEATS

SOLO_GAMES = {"classic": rules.PRESETS["classic"], **rules.LEVELS}


def _choices(*values: str) -> list[tuple[str, str]]:
    return [(value, value) for value in values]


class NameForm(forms.Form):
    name = forms.CharField(required=False, label=_("Your name"))

    @property
    def needs_name(self) -> bool:
        return True

    def clean_name(self) -> str:
        if not (self.cleaned_data["name"] or self.needs_name):
            return ""
        try:
            return clean_name(self.cleaned_data["name"])
        except Refusal as refusal:
            raise forms.ValidationError(explain(refusal)) from None


class JoinForm(NameForm):
    agree = forms.IntegerField(required=False)  # the proposal that the guest was looking at


class StartForm(NameForm):
    """The single rules count only if `tuned` is set, which the page's script does.

    With `paced`, the pace that the page shows counts before that script has arrived.
    """

    opponent = forms.ChoiceField(choices=_choices(*get_args(Opponent)), required=False)
    level = forms.ChoiceField(choices=_choices(*SOLO_GAMES), required=False)  # solo, at once
    once = forms.CharField(required=False)  # new each time that the form is shown
    seat = forms.ChoiceField(choices=_choices(*SEATS), required=False)
    preset = forms.ChoiceField(choices=_choices(*rules.PRESETS), required=False)
    tuned = forms.BooleanField(required=False)
    paced = forms.BooleanField(required=False)
    pegs = forms.IntegerField(required=False)
    colours = forms.IntegerField(required=False)
    rows = forms.IntegerField(required=False)
    max_same = forms.IntegerField(required=False)
    pairs = forms.IntegerField(required=False)
    blanks = forms.BooleanField(required=False)
    partial_rows = forms.BooleanField(required=False)
    equal_turns = forms.BooleanField(required=False)
    palette = forms.CharField(required=False)
    scoring = forms.CharField(required=False)
    keys = forms.CharField(required=False, empty_value="by_hand")
    turns = forms.CharField(required=False, empty_value="alternate")

    @property
    def against(self) -> str:
        """The opponent as it was sent, legal or not."""
        return "solo" if self.data.get("level") else self.data.get("opponent") or "friend"

    @property
    def needs_name(self) -> bool:
        return self.against == "friend"

    def match_id(self, secret: str) -> str:
        """A form that comes twice, as after a double tap, names the same match both times."""
        if not self.cleaned_data["once"]:
            return identity.new_match_id()
        return identity.match_id_for(secret, repr(self.cleaned_data))

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("level"):
            return data | {"opponent": "solo", "rules": SOLO_GAMES[data["level"]]}
        chosen = rules.preset(data.get("preset") or rules.DEFAULT_PRESET)
        try:
            data["rules"] = chosen.amended(self._single_rules())
        except Refusal as refusal:
            raise forms.ValidationError(explain(refusal)) from None
        return data

    def _single_rules(self) -> dict[str, Any]:
        names = ["turns", "equal_turns"] if self.cleaned_data.get("paced") else []
        if self.cleaned_data.get("tuned"):
            names = [field.name for field in fields(rules.Rules)]
        given = {name: self.cleaned_data.get(name) for name in names}
        return {name: value for name, value in given.items() if value not in (None, "")}

    def typed_rules(self) -> dict[str, Any]:
        """The rules as they were sent, legal or not, to fill the form again."""
        chosen = rules.preset(self.cleaned_data.get("preset") or rules.DEFAULT_PRESET)
        return asdict(chosen) | self._single_rules()
