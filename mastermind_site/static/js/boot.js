// What can't wait for the modules. Written in ES5, so that a browser too old for them can run it.

(function () {
  var DOUBLE_TAP_MS = 450;
  var LAST_TAP = "mastermind:last-tap";
  var root = document.documentElement;
  var settling = 0;
  var entering = 0;

  // The oldest supported browsers (Safari 15.4, Chrome 105, Firefox 110) each have one of these features.
  if (!(window.CSS && (CSS.supports("selector(:has(a))") || CSS.supports("container-type", "size")))) {
    root.className = "outdated";
    return;
  }

  // With a `#seat=` link, hide the lobby until match/ui/seat.js has claimed the seat, or a host could join as guest.
  if (/[#&]seat=/.test(location.hash)) root.classList.add("bringing-seat");

  /** Covers the tapped spot briefly, so that a double tap can't hit whatever the first tap put there.
   * @param {number} x @param {number} y @param {number} duration */
  function shield(x, y, duration) {
    root.style.setProperty("--tap", "translate(" + x + "px, " + y + "px)");
    root.classList.add("settling");
    clearTimeout(settling);
    settling = setTimeout(unshield, duration);
  }

  function unshield() {
    root.classList.remove("settling");
  }

  /** @param {Event} event */
  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  /** @param {MouseEvent} event */
  function tapped(event) {
    var target = /** @type {HTMLElement} */ (event.target);
    var onShield = root.classList.contains("settling") && target.matches("body, dialog");
    if (onShield) return swallow(event);
    if (event.type !== "click" || !event.detail) return;
    var isControl = target.closest("a, button, summary, label, dialog, [data-taps]");
    if (!isControl || target.closest("[data-repeats]")) return unshield();
    shield(event.clientX, event.clientY, DOUBLE_TAP_MS);
    try {
      // The second tap may land on the next page.
      sessionStorage.setItem(LAST_TAP, [event.clientX, event.clientY, Date.now()].join());
    } catch (_error) {}
  }

  function forgetEnter() {
    clearTimeout(entering);
    entering = 0;
  }

  /** @param {KeyboardEvent} event */
  function pressed(event) {
    var target = /** @type {HTMLElement} */ (event.target);
    unshield();
    if (event.key !== "Enter" || target.closest("[data-repeats]:not(.holes)")) return forgetEnter();
    if (entering || event.repeat) return swallow(event);
    entering = setTimeout(forgetEnter, DOUBLE_TAP_MS);
  }

  addEventListener("mousedown", tapped, true);
  addEventListener("click", tapped, true);
  addEventListener("keydown", pressed, true);
  addEventListener("pointerdown", forgetEnter, true);
  addEventListener("input", forgetEnter, true);
  try {
    var last = (sessionStorage.getItem(LAST_TAP) || "").split(",").map(Number);
    var left = last[2] + DOUBLE_TAP_MS - Date.now();
    if (left > 0 && left <= DOUBLE_TAP_MS) shield(last[0], last[1], left);
  } catch (_error) {}
})();
