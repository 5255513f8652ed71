import { $$, setText } from "./dom.js";

/** Only the browser knows the reader's time zone.
 * @param {ParentNode} page @param {Intl.DateTimeFormatOptions} [more] */
export function localiseDates(page, more) {
  // The reader's own variety of the page's language, such as en-GB, if the browser names one.
  const { lang } = document.documentElement;
  const locale = navigator.languages.find((tag) => tag.split("-")[0] === lang) ?? lang;
  for (const time of $$("time", page)) {
    const date = new Date(time.getAttribute("datetime") ?? "");
    const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    setText(time, date.toLocaleDateString(locale, { day: "numeric", month: "long", year, ...more }));
  }
}
