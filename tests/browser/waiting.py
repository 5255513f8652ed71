"""Playwright's `expect`, at a fraction of its cost.

Whenever a poll about one element fails, Playwright describes the page in case an error message
follows, and that costs more than drawing it. It doesn't for a poll about a list of elements.
"""

import json

from playwright import sync_api

sync_api.expect.set_options(timeout=20_000)


def expect(subject):
    is_locator = isinstance(subject, sync_api.Locator)
    return _AsList(subject) if is_locator else sync_api.expect(subject)


class _AsList:
    def __init__(self, locator):
        self.locator, self.plain = locator, sync_api.expect(locator)

    def __getattr__(self, assertion):
        return getattr(self.plain, assertion)

    def _count(self, matching, count, assertion, *arguments):
        try:
            sync_api.expect(matching).to_have_count(count)
        except AssertionError:
            getattr(self.plain, assertion)(*arguments, timeout=500)  # for its better message
            raise

    def to_be_attached(self):
        self._count(self.locator, 1, "to_be_attached")

    def to_be_visible(self, visible=True):
        assertion = "to_be_visible" if visible else "to_be_hidden"
        self._count(self.locator.filter(visible=True), int(visible), assertion)

    def to_be_hidden(self):
        self.to_be_visible(False)

    def to_have_attribute(self, name, value):
        if not isinstance(value, str):
            return self.plain.to_have_attribute(name, value)
        selector = f"[{name}={json.dumps(value, ensure_ascii=False)}]"
        having = self.locator.and_(self.locator.page.locator(selector))
        return self._count(having, 1, "to_have_attribute", name, value)

    def to_have_text(self, text):
        self.plain.to_have_text(text if isinstance(text, list) else [text])

    def to_contain_text(self, text):
        self.plain.to_contain_text(text if isinstance(text, list) else [text])
