import assert from "node:assert/strict";
import { test } from "node:test";
import { sizes } from "../../frontend/js/board/sizes.js";

const PHONE = { width: 348, height: 444 }; // what 360×640 leaves the board

test("twelve rows of any width fit a phone, however many are played", () => {
  for (let holes = 3; holes <= 7; holes++) {
    for (let played = 0; played < 12; played++) {
      for (const extra of [0, 36]) {
        const size = sizes(PHONE, { holes, length: 12, played, track: true, extra });
        const height = 10 + 2 * (size.large + 4) + played * size.row + (11 - played) * size.empty + extra;
        assert.ok(height <= PHONE.height + 0.5, `${holes} holes, ${played} played: ${height}`);
        assert.ok(
          size.large >= 40 && size.row >= 24 && size.number >= 30,
          `${holes} holes: ${size.large}, ${size.row}`,
        );
      }
    }
  }
});

test("more room gives larger pegs and a wider track", () => {
  const board = { holes: 5, length: 12, played: 3, track: true, extra: 0 };
  const [small, large] = [sizes(PHONE, board), sizes({ width: 512, height: 600 }, board)];
  assert.ok(large.pitch > 1.3 * small.pitch && large.lane > 1.3 * small.lane);
});

test("played rows are squeezed only once the empty ones can give no more", () => {
  for (let played = 1; played < 12; played++) {
    const { row, pitch, spare, empty } = sizes(PHONE, { holes: 5, length: 12, played, track: true, extra: 0 });
    assert.ok(row === pitch * 0.86 || spare <= (11 - played) * empty + 0.01, `${played} played: ${row}, ${spare}`);
  }
});
