"""The accessibility checker."""

from axe_playwright_python.base import AXE_SCRIPT

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
RUN = """async (runOnly) => {
    const preload = { assets: ["media"] }; // none of these rules reads the style sheets
    const { violations } = await axe.run({ runOnly, preload, resultTypes: ["violations"] });
    return Object.fromEntries(violations.map(({ id, nodes }) => [id, nodes[0].html]));
}"""


def violations(page):
    """An example for each broken rule.

    The package's own runner is slower: it loads axe every time, and returns all that passed.
    """
    if page.evaluate("window.axe === undefined"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(RUN, WCAG)
