"""The guest's answer to the rules, as the page's script sends it with the request for a seat."""

from django import forms
from django.http import QueryDict

from games import protocol
from scoring.refusal import N_, Refusal


class AnswerForm(forms.Form):
    agree = forms.IntegerField(required=False)  # the proposal that the guest accepts
    proposal = forms.IntegerField(required=False)  # or the one that `rules` replace


def read_answer(data: QueryDict) -> protocol.Agree | protocol.Propose:
    form = AnswerForm(data)
    if form.is_valid():
        agree, proposal = form.cleaned_data["agree"], form.cleaned_data["proposal"]
        if agree is not None and proposal is None:
            return protocol.Agree(agree)
        if proposal is not None and agree is None:
            return protocol.Propose(proposal, rules=_rule_changes(data.get("rules", "")))
    raise Refusal("bad_message", N_("Either agree to the rules or propose others."))


def _rule_changes(text: str) -> object:
    try:
        return protocol.parse(protocol.RULE_CHANGES, text)
    except Refusal as refusal:
        raise Refusal("bad_rules", refusal.message, **refusal.values) from None
