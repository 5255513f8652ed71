// Random matches in every mode, played through the pure state by careless players on a bad network.

import assert from "node:assert/strict";
import { test } from "node:test";
import { keysFor } from "../../frontend/js/rules/legal.js";
import { ask } from "./referee.js";
import { Table } from "./table.js";

const SEEDS = Number(process.env.MODEL_SEEDS ?? 6);
const STEPS = 350;
const MODES = [
  { preset: "standard" },
  { preset: "advanced", rules: { equal_turns: true, rows: 3 } },
  { preset: "standard", rules: { turns: "together" } },
  { preset: "classic", rules: { turns: "together", rows: 2, pairs: 2 } },
  { preset: "advanced", rules: { turns: "together", keys: "automatic" } },
  { preset: "easy", rules: { rows: 3, pairs: 2 } },
  { preset: "easy", rules: { keys: "by_hand", turns: "together" } },
  { preset: "easy", rules: { keys: "by_hand", turns: "together", escape: true, pairs: 2 } },
  { preset: "medium", opponent: "solo" },
  { preset: "standard", opponent: "casual" },
  { preset: "classic", opponent: "expert", rules: { turns: "together", pairs: 2 } },
  { preset: "standard", rules: { clock: 30, handicap: { seat: "red", pegs: 4, colours: 6, head_start: 6 } } },
  { preset: "classic", rules: { turns: "together", clock: 20, pairs: 2, handicap: { seat: "blue", pegs: 3 } } },
];
const LEADS_ON = ["end-recap", "look", "move-on", "skip"];
const STARTS = { coding: "set_code", guessing: "guess", keying: "keys" };

/** What the server's own view waits for from a seat, as commands. */
function owed(view) {
  const { you, phase, rematch_offers: offers } = view;
  if (phase === "lobby") return view.players[you].agreed ? [] : [{ type: "agree" }];
  const offering = Object.keys(offers).at(-1);
  if (offering) return offering === you || view.rematch ? [] : [{ type: "rematch" }];
  return view.rounds
    .filter((round) => round.phase !== "over" && you === (round.phase === "guessing" ? round.breaker : round.maker))
    .map((round) => ({ type: STARTS[round.phase], round: round.number, row: round.rows.length + 1 }));
}

/** The part of the match that a command would change. */
function subjectOf({ type, round, row }) {
  if (type === "keys" || type === "guess") return `${type} ${round}.${row}`;
  return round ? `${type} ${round}` : type;
}

/** Whether `earlier`, once made, leaves nothing for `later` to do. Written without the page's code. */
function voids(earlier, later, view, first) {
  if (["resign", "claim", "leave"].includes(earlier.type)) return true;
  // A move before it would withdraw the friend's request, and make this a new one.
  const accepts = first && ![null, view.you].includes(view.calling_off);
  if (earlier.type === "call_off" && (accepts || view.opponent !== "friend")) return true;
  if (earlier.type === "agree") return true;
  const sameRound = earlier.round !== undefined && earlier.round === later.round;
  if (sameRound && earlier.type === "give_up") return true;
  if (sameRound && earlier.type === "guess" && earlier.row === view.rounds[earlier.round - 1].rules.rows) return true;
  if (later.type === "spare") return false; // a new one replaces the last
  // These can be undone, and then done again.
  if (["auto_keys", "hand_keys", "call_off", "play_on", "rematch", "no_rematch"].includes(later.type)) return false;
  return subjectOf(earlier) === subjectOf(later);
}

function offered({ main, tools, extras, exits, notice }) {
  const intents = [main, ...tools, ...extras, notice?.action].map((action) => action?.intent);
  return [...intents, ...Object.values(exits), notice?.action?.intent.ask?.otherwise].filter(Boolean);
}

/** Fill the row in hand with something that can be sent. */
function fill(page, solve) {
  const { draft, round } = page.scene;
  const code = page.table.server.codes[round.number];
  const act = (intent) => page.session.act(intent);
  if (page.scene.noting) act({ do: "notes" });
  for (const _twice of [1, 2]) act({ do: "clear" });
  if (draft.task === "keys") {
    const { black, white } = keysFor(round.code, round.rows.at(-1).pegs);
    page.place([...Array(black).fill(0), ...Array(white).fill(1)]);
  } else if (draft.task === "code" || draft.task === "spare") {
    act({ do: "random" });
  } else {
    page.place(solve && code ? code : draft.pegs.map(() => page.table.dice.below(draft.rules.colours)));
  }
}

/** The server will refuse a command that the match has outrun, so that one settles nothing. */
function liveCommands({ view, pending }) {
  return pending.filter(({ version }) => view.opponent !== "friend" || !(view.version > version + 1));
}

/** Whether an unanswered command may be, or do away with, what the server waits for. */
function mayAnswer(command, want, view) {
  if (!want.round) return true;
  if (!command.round) return voids(command, want, view, true);
  if (command.round !== want.round) return false;
  if (command.type === "guess" && command.row < want.row) return false; // the view has it already
  return [want.type, "give_up", want.type === "keys" && "auto_keys"].includes(command.type);
}

/** Property 1, tried on a copy of the page, so that it doesn't steer the match. */
function checkLeadsToWhatIsOwed(page, counts) {
  const { view, pending } = page.session.state;
  const wanted = owed(view).filter(
    (want) => !liveCommands(page.session.state).some((command) => mayAnswer(command, want, view)),
  );
  const asked = view.calling_off && view.calling_off !== view.you && !pending.length;
  if (asked) assert.ok(page.scene.calls.length, "a request to call off doesn't call");
  if (!wanted.length) return;
  counts.owedWhileUnanswered += pending.length > 0;
  const copy = Object.assign(Object.create(Object.getPrototypeOf(page)), page, {
    stored: new Map(page.stored),
    connected: false,
    events: [],
  });
  copy.load();
  copy.session.state = { ...page.session.state, complaint: null, restsUntil: 0 };
  copy.session.tick();
  for (let presses = 0; ; presses++) {
    const { main, status, tone, calls, held, screen } = copy.scene;
    const where = `${status} / ${main.label}`;
    assert.ok(presses < 5, `the main button goes round in circles: ${where}`);
    // While the computer's rows are still coming, the page doesn't give away what follows them.
    if (!held) {
      assert.ok(
        calls.length && (tone === "calling" || copy.scene.claims.theirs !== null),
        `the scene doesn't call: ${where}`,
      );
      assert.match(`${status} ${main.note}`, /Your move|proposes|offers a rematch/, where);
    }
    if (!LEADS_ON.includes(main.intent?.do)) {
      if (screen === "play") assert.ok(copy.scene.draft, `the main button leads nowhere: ${where}`);
      if (screen === "play") fill(copy, false);
      const command = copy.scene.main.intent?.command;
      const answers = wanted.some(({ type, round }) => type === command?.type && round === command.round);
      assert.ok(answers, `the main button doesn't make the move: ${where}, after ${JSON.stringify(pending)}`);
      break;
    }
    counts.led++;
    copy.session.act(main.intent);
  }
  counts.owed++;
}

/** Property 2. */
function checkNothingPointless(page, counts) {
  const { view, pending } = page.session.state;
  const live = liveCommands(page.session.state);
  for (const { command } of offered(page.scene).filter((intent) => intent.command)) {
    // What follows a command that the view shows as made, or as overtaken, is a new matter.
    const open = live.filter((earlier) => (earlier.round ? true : view.phase === phaseFor(earlier, view)));
    for (const earlier of open) {
      assert.ok(
        !voids(earlier, command, view, earlier === pending[0]),
        `${JSON.stringify(command)} after ${JSON.stringify(earlier)}`,
      );
      counts.offersWhileUnanswered++;
    }
    const last = live.at(-1);
    if (last && view.version <= (last.version ?? -1)) assert.notEqual(subjectOf(last), subjectOf(command));
  }
}

function phaseFor({ type, proposal }, view) {
  if (type === "agree") return proposal === view.proposal ? "lobby" : null;
  if (type === "leave") return "lobby";
  return type.includes("rematch") ? "over" : view.phase === "over" ? null : "playing";
}

/** Since this was last asked. Most steps leave a page as it was, and the checks are most of the work. */
function hasChanged(page) {
  const now = [page.session.state, page.session.scene, page.table.now];
  const before = page.checked ?? [];
  page.checked = now;
  return now.some((part, index) => part !== before[index]);
}

function carelessly(page, { chance, pick, below }) {
  const { scene, session } = page;
  const { draft, second, main, view } = scene;
  const ending = ({ command }) => ["resign", "claim", "leave", "call_off"].includes(command?.type);
  if (second && chance(0.25)) return session.act({ do: "look", round: second.number });
  if (scene.screen === "lobby" && chance(0.2) && main.label !== "Starting…") {
    const rules = { ...view.rules, equal_turns: !view.rules.equal_turns };
    return session.act({ do: "send", command: { type: "propose", proposal: view.proposal, rules } });
  }
  if (chance(0.15)) {
    const intent = pick(offered(scene));
    return intent && (!ending(intent) || chance(0.3)) && session.act(intent);
  }
  if (draft && chance(0.2)) {
    const edit = pick(["choose", "select", "remove", "backspace", "mark", "pin", "copy-row", "swap"]);
    const [hole, from] = [below(draft.rules.pegs), below(draft.rules.pegs)];
    return session.act({ do: edit, peg: pick(draft.choices), hole, from, row: 1 });
  }
  if (draft && !LEADS_ON.includes(main.intent?.do)) fill(page, chance(0.45));
  const intent = session.press();
  if (intent) session.act(intent);
}

async function step(table) {
  const { dice } = table;
  const page = dice.pick(table.pages);
  const roll = dice.random();
  if (roll < 0.4) carelessly(page, dice);
  else if (roll < 0.44) {
    table.wait(dice.pick([100, 600, 3000, 31_000]));
    await table.fallFlags();
  } else if (!page.connected) roll < 0.6 && (await page.connect());
  else if (roll < 0.47) page.drop();
  else if (roll < 0.48) await page.reload();
  else if (roll < 0.7) page.outbox.length && (await page.deliver());
  else while (page.inbox.length && dice.chance(0.8)) page.read();
}

for (const mode of MODES) {
  test(`the page never misleads: ${JSON.stringify(mode)}`, async () => {
    const counts = { owed: 0, owedWhileUnanswered: 0, led: 0, offersWhileUnanswered: 0, finished: 0 };
    for (let seed = 1; seed <= SEEDS; seed++) {
      const table = await Table.open({ ...mode, seed });
      for (const seat of mode.opponent ? ["blue", "spectator"] : ["blue", "red", "spectator"]) await table.sit(seat);
      const players = table.pages.filter(({ seat }) => seat !== "spectator");
      for (let steps = 0; steps < STEPS * table.pages.length && !table.server.views.blue.rematch; steps++) {
        await step(table);
        for (const page of players) {
          try {
            assert.equal(owed(table.server.views[page.seat]).length > 0, table.server.to_move.includes(page.seat));
            if (!hasChanged(page)) continue;
            checkLeadsToWhatIsOwed(page, counts);
            checkNothingPointless(page, counts);
          } catch (error) {
            error.message += ` (seed ${seed}, step ${steps}, ${page.seat})`;
            throw error;
          }
        }
      }
      // Once the network is good again, nothing stays unanswered and everyone has the last view.
      for (const page of table.pages) if (!page.connected) await page.connect();
      await table.settle();
      const { views } = await ask({ do: "look" });
      for (const { session, seat } of table.pages) {
        assert.deepEqual([session.state.pending, session.state.view.version], [[], views[seat].version]);
      }
      counts.finished += views.blue.phase === "over";
    }
    if (mode.opponent === "solo") delete counts.led;
    if (mode.rules?.turns !== "together") delete counts.owedWhileUnanswered;
    for (const [name, count] of Object.entries(counts)) {
      assert.ok(count > 0, `these matches never came to "${name}"`);
    }
  });
}
