// The tests in state/ share this process, since starting a referee costs more than most of them do.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import "./state/analysis.js";
import "./state/puzzle.js";
import "./state/review-agrees.js";
import "./state/challenges.js";
import "./state/chat.js";
import "./state/clocks.js";
import "./state/coach.js";
import "./state/decider.js";
import "./state/draft.js";
import "./state/escape.js";
import "./state/friends.js";
import "./state/handicap.js";
import "./state/overtaken.js";
import "./state/presses.js";
import "./state/result.js";
import "./state/review.js";
import "./state/round-rules.js";
import "./state/rule-lines.js";
import "./state/seats.js";
import "./state/session.js";
import "./state/shared-device.js";
import "./state/stakes.js";
import "./state/truthful.js";
import "./state/visits.js";

test("no file in state/ is left out", () => {
  const imports = readFileSync(new URL(import.meta.url), "utf8");
  const files = readdirSync(new URL("state/", import.meta.url));
  const missing = files.filter((name) => !imports.includes(`import "./state/${name}";`));
  assert.deepEqual(missing, []);
});
