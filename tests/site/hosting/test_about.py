from django.core.management import call_command

from tests.visitor import Visitor


def test_the_contact_is_text_with_its_address_as_a_link(site, settings):
    assert "The host has given no contact" in Visitor(site).reads("/about/")
    settings.CONTACT = "<b>Chess club</b>, club@example.org"
    page = Visitor(site).get("/about/").text
    assert '&lt;b&gt;Chess club&lt;/b&gt;, <a href="mailto:club@example.org">' in page


def test_the_periods_are_those_that_prune_was_last_given(site):
    site.now = 1_000_000_000
    assert Visitor(site).reads("/about/").count("Kept until the host removes them") == 4
    call_command("prune", "--finished=365", "--abandoned=90", "--unfinished=200", "--invitations=1")
    page = Visitor(site).reads("/about/")
    for line in (
        "nobody took Removed after 1 day without a move. (Last clean-up: Sept. 9, 2001)",
        "the computer Removed after 90 days",
        "unfinished matches Removed after 200 days",
        "Finished matches Removed after 365 days",
        "Closed after 7 days",
        "Kept for 400 days",
    ):
        assert line in page
    call_command("prune")
    assert Visitor(site).reads("/about/").count("Kept until the host removes them") == 3
