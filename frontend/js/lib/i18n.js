// Translations come from Django's JavaScript catalogue, which a page loads first. Tests have none.

/** @type {{gettext(text: string): string, ngettext(one: string, many: string, n: number): string}} */
const catalogue = /** @type {any} */ (globalThis).django ?? {
  gettext: (text) => text,
  ngettext: (one, many, n) => (n === 1 ? one : many),
};

export const language = globalThis.document?.documentElement.dataset.language ?? "en";

/** The reader's own variety of the page's language, such as en-GB, if the browser names one. */
export function readersLocale() {
  return globalThis.navigator?.languages?.find((tag) => tag.split("-")[0] === language) ?? language;
}

/** @param {string} text @param {Record<string, string | number>} values */
function fill(text, values) {
  return text.replace(/%\((\w+)\)s/g, (_match, name) => String(values[name]));
}

/** @param {string} text @param {Record<string, string | number>} [values] */
export function _(text, values = {}) {
  return fill(catalogue.gettext(text), values);
}

/** The count is `%(n)s` in the text.
 * @param {string} one @param {string} many @param {number} n
 * @param {Record<string, string | number>} [values] */
export function ngettext(one, many, n, values = {}) {
  return fill(catalogue.ngettext(one, many, n), { n: number(n), ...values });
}

/** @param {number} value @param {number} [decimals] */
export function number(value, decimals = 0) {
  if (Number.isInteger(value) && value < 1000) return String(value); // loading a locale is slow
  return value.toLocaleString(language, { maximumFractionDigits: decimals });
}

/** "1, 2 and 3". @param {string[]} items @param {"and" | "or"} [joined] */
export function listed(items, joined = "and") {
  const type = joined === "or" ? "disjunction" : "conjunction";
  return new Intl.ListFormat(language === "en" ? "en-GB" : language, { type }).format(items);
}

/** "5 minutes ago", in the largest unit that fits. @param {number} minutes @param {"long" | "narrow"} style */
export function ago(minutes, style) {
  const words = new Intl.RelativeTimeFormat(language, { style });
  if (minutes < 60) return words.format(-minutes, "minute");
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? words.format(-hours, "hour") : words.format(-Math.floor(hours / 24), "day");
}
