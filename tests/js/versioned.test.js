import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { VERSIONED } from "../../frontend/js/match/state/outbox.js";

const { $defs } = JSON.parse(readFileSync(new URL("../../docs/protocol.schema.json", import.meta.url), "utf8"));

test("the page gives a version to every command that takes one, unless it is final", () => {
  const commands = $defs.Command.anyOf.map(({ $ref }) => $defs[$ref.split("/").at(-1)].properties);
  const versioned = commands.filter(({ version }) => version).map(({ type }) => type.enum[0]);
  assert.deepEqual([...VERSIONED, "resign", "claim", "lapse"].sort(), versioned.sort());
});
