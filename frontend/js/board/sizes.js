// How large the parts of a board are, in pixels, in the room that it has.

const RIM = 5;
const SMALLEST_PLAYED = 26; // a played row's pegs must be large enough to tap
const SCROLLED_PLAYED = 32; // a board that scrolls anyway needn't squeeze them
const SMALLEST_EMPTY = 11;
export const HEADROOM = 30; // over the current row of a board that scrolls
const FINGER = 40;
const ROWS_IN_SIGHT = 12;
const SLIM_LANE = 26;

/** @param {number} least @param {number} value @param {number} most */
function clamp(least, value, most) {
  return Math.max(least, Math.min(value, most));
}

/**
 * @param {{width: number, height: number}} room A height of 0 leaves the height to the board.
 * @param {{holes: number, length: number, played: number, track: boolean, extra: number,
 *   spare?: boolean, rival?: {holes: number} | null}} board
 *   `extra` is the height of whatever else takes room from the rows.
 */
export function sizes({ width, height }, { holes, length, played, track, extra, spare, rival }) {
  const lane = track ? ((holes > 6 || rival) && width < 480 ? SLIM_LANE : clamp(36, width * 0.12, 76)) : 0;
  const rivalPin = track ? clamp(7, width * 0.022, 11) : clamp(8, width * 0.028, 13);
  const strip = rival ? Math.ceil(rival.holes / 2) * (rivalPin + 1) + 9 : 0;
  const inSight = Math.min(length, ROWS_IN_SIGHT);
  const scrolls = length > ROWS_IN_SIGHT;
  const tallest = height ? clamp(scrolls ? FINGER : 34, (height - 2 * RIM - 8) / (2 + 0.69 * (inSight - 1)), 78) : 46;
  const keyColumns = Math.ceil(holes / 2);
  const widthLeft = width - 2 * RIM - lane - strip;
  const number = clamp(30, width * 0.095, 42);
  // A pin is a third of a hole's width, and its tray has a margin.
  const pitch = Math.min(tallest, (widthLeft - number - 7 - keyColumns) / (holes + 0.335 * keyColumns));
  // Holes that are narrower than a finger are still as high as one.
  const large = height ? clamp(pitch, FINGER, tallest) : pitch;
  const free = height - 2 * RIM - 2 * (large + 4) - extra - (spare ? pitch : 0);
  const others = Math.max(1, Math.min(played, length - 1));
  // Empty rows give way first: they shrink, or on a long board they scroll out of sight.
  const forEmpty = scrolls ? HEADROOM : SMALLEST_EMPTY * (length - 1 - others);
  const share = (free - forEmpty) / Math.min(others, inSight - 1 || 1);
  const least = scrolls ? SCROLLED_PLAYED : SMALLEST_PLAYED;
  const row = height ? Math.max(least, Math.min(share, large * 0.86)) : pitch * 0.9;
  const empty = scrolls ? SMALLEST_PLAYED : SMALLEST_EMPTY;
  return {
    lane,
    strip,
    "rival-pin": rivalPin,
    number,
    pitch,
    large,
    row,
    empty,
    pin: Math.min(pitch * 0.335, (row - 5) / 2),
    /** The height of the empty rows. */
    spare: scrolls ? Math.min(4, length - 1 - played) * empty : Math.max(0, free - played * row),
  };
}
