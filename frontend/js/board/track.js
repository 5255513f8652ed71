// The scoring track at the side of the board, and the runners that hop along it.

import { animate, element, setAttributes } from "../lib/dom.js";
import { facts, SEATS } from "../lib/facts.js";

const HOP_MS = 130;
const AFTER_THE_COVER_MS = 900;

export class Track {
  constructor() {
    this.element = element("div", "lanes");
    this.holes = Array.from({ length: facts.trackLength + 1 }, (_hole, number) =>
      element("i", "", number && number % 5 === 0 ? String(number) : ""),
    );
    this.runners = SEATS.map((seat) => {
      const runner = element("b", "runner");
      runner.dataset.seat = seat;
      return runner;
    });
    this.ghost = element("b", "runner in-reach");
    const course = element("div", "course");
    course.append(...this.holes, this.ghost, ...this.runners);
    this.element.append(course);
  }

  /** @param {Picture} picture */
  draw({ runners, standings }) {
    this.element.hidden = !runners;
    if (!runners) return;
    setAttributes(this.element, { role: "img", "aria-label": standings });
    const hopeful = SEATS.find((seat) => runners[seat].ghost);
    this.ghost.hidden = !hopeful;
    setAttributes(this.ghost, { "data-seat": hopeful });
    if (hopeful) this.#place(this.ghost, Math.min(runners[hopeful].ghost ?? 0, facts.trackLength));
    SEATS.forEach((seat, lane) => {
      const to = Math.min(runners[seat].hole, facts.trackLength);
      this.holes.forEach((hole, number) => {
        hole.classList.toggle(`${seat}-trail`, number >= runners[seat].from && number < to);
      });
      this.#move(this.runners[lane], to);
    });
  }

  /** @param {HTMLElement} runner @param {number} to */
  #place(runner, to) {
    // A runner that has finished stands on the finish line, past the last hole.
    runner.style.setProperty("--at", String((to + (to < facts.trackLength ? 0.5 : 1.4)) / this.holes.length));
  }

  /** @param {HTMLElement} runner @param {number} to */
  #move(runner, to) {
    const from = Number(runner.dataset.hole ?? to);
    setAttributes(runner, { "data-hole": to });
    this.#place(runner, to);
    if (to <= from) return;
    const step = this.holes[0].getBoundingClientRect().height;
    const frames = Array.from({ length: 2 * (to - from) + 1 }, (_frame, half) => ({
      transform: `translateY(${(to - from - half / 2) * step}px) scale(${half % 2 ? 1.3 : 1})`,
    }));
    animate(runner, frames, { id: "hop", duration: (to - from) * HOP_MS, delay: AFTER_THE_COVER_MS, easing: "linear" });
  }
}
