// Dragging a peg into a hole: from the palette, from a played row, or from another hole.

import { $, $$, closest, indexOf } from "../../lib/dom.js";

const SLACK = 8; // a finger that moves less is tapping
const REACH = 26; // how far from a hole a peg may be let go
const SOURCES = "#palette:not(.keying) button, .editor .hole, .copyable .played .hole";

/** @param {Element} target @param {PointerEvent} event */
function distanceTo(target, { clientX: x, clientY: y }) {
  const box = target.getBoundingClientRect();
  return Math.hypot(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom));
}

/** @param {HTMLElement} source @param {PointerEvent} event */
function holeUnder(source, event) {
  if (distanceTo(source, event) === 0) return undefined;
  const near = $$(".editor .hole").filter((hole) => distanceTo(hole, event) < REACH);
  return near.sort((a, b) => distanceTo(a, event) - distanceTo(b, event))[0];
}

/** @param {HTMLElement} source @param {HTMLElement | undefined} target @param {Draft} draft @returns {Intent | null} */
function intentOf(source, target, draft) {
  const from = indexOf(source);
  if (source.closest(".editor"))
    return target ? { do: "swap", from, hole: indexOf(target) } : { do: "remove", hole: from };
  if (!target) return null;
  const row = source.closest(".row");
  const hole = indexOf(target);
  return row ? { do: "copy-peg", row: indexOf(row) + 1, from, hole } : { do: "place", peg: draft.choices[from], hole };
}

/** @param {Editor} page */
export function bindDragging(page) {
  /** @type {{source: HTMLElement, start: PointerEvent, place: string, ghost?: HTMLElement} | null} */
  let drag = null;
  let dropped = false;
  const place = () => JSON.stringify([page.scene().task, page.scene().draft?.round]);
  /** @param {HTMLElement} [target] */
  const highlight = (target) => {
    for (const hole of $$(".editor .hole")) hole.classList.toggle("target", hole === target);
  };
  const stop = () => {
    drag?.ghost?.remove();
    drag?.source.classList.remove("lifting");
    highlight();
    drag = null;
  };

  $("#play").addEventListener("pointerdown", (start) => {
    stop();
    dropped = false;
    const source = closest(start, SOURCES);
    const holdsPeg = source && $(".peg", source).dataset.colour !== "open";
    if (holdsPeg && start.button === 0 && !page.scene().noting) drag = { source, start, place: place() };
  });
  addEventListener("pointermove", (event) => {
    if (drag?.start.pointerId !== event.pointerId) return;
    const { source, start } = drag;
    if (!drag.ghost && Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < SLACK) return;
    if (!drag.ghost) {
      drag.ghost = document.body.appendChild(/** @type {HTMLElement} */ ($(".peg", source).cloneNode()));
      drag.ghost.classList.add("ghost");
      source.classList.add("lifting");
    }
    drag.ghost.style.transform = `translate(${event.clientX}px, ${event.clientY}px)`;
    highlight(holeUnder(source, event));
  });
  addEventListener("pointerup", (event) => {
    if (drag?.start.pointerId !== event.pointerId) return;
    const { source, ghost } = drag;
    const { draft } = page.scene();
    const current = drag.place === place();
    stop();
    if (!ghost || !draft || !current) return;
    const target = holeUnder(source, event);
    // A drag that ends on or beside its source counts as a tap.
    if (!target && distanceTo(source, event) < SLACK) source.click();
    else {
      const intent = intentOf(source, target, draft);
      if (intent) page.act(intent);
    }
    dropped = true;
  });
  for (const type of ["pointercancel", "contextmenu"]) addEventListener(type, stop);
  // The browser may follow a drag with a click of its own.
  $("#play").addEventListener(
    "click",
    (event) => {
      if (dropped && event.detail) event.stopPropagation();
      dropped = false;
    },
    true,
  );
}
