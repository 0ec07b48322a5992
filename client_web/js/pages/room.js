// A room, from its lobby to its result.

import { clock } from "../figures.js";
import { labelOf, t } from "../language.js";
import { refusedWith } from "../refusal.js";
import { attempt, go, h, net, show, tell } from "../ui/app.js";
import { chart } from "../ui/chart.js";
import { invitation } from "../ui/invitation.js";
import {
  apology,
  button,
  grid,
  linkButton,
  mainButton,
  named,
  openDialog,
  panel,
  quiet,
  row,
  select,
} from "../ui/parts.js";
import { settingsFields, settingsFrom, settingsWords } from "../ui/settings.js";
import { chatBox } from "./chat.js";
import { notesOn, openPerson, progressBars, stateWord } from "./players.js";
import { playing } from "./playing.js";

/** @type {{race: string, curves: Wire.Race["curves"] | null}} */
let charted = { race: "", curves: null };

async function start() {
  try {
    await net.request("start");
  } catch (error) {
    if (!refusedWith(error, "not_ready")) throw error;
    openDialog(
      t("Start without them?"),
      h("p", null, error.message),
      () => net.request("start", { force: true }),
      t("Start"),
    );
  }
}

async function leave() {
  if (net.seated) await net.request("leave");
  go("/");
}

/** @param {Wire.Room} room */
function lobbyButtons(room) {
  const me = net.me;
  /** @type {Record<Wire.BotLevel, string>} */
  const levels = { easy: t("easy"), medium: t("medium"), hard: t("hard") };
  const settings = () =>
    openDialog(t("Settings"), settingsFields(room.settings, "room"), (_, form) =>
      net.request("configure", { settings: settingsFrom(form, room.settings.rules) }),
    );
  const bot = () =>
    openDialog(t("Add a bot"), select(t("Level"), "level", Object.entries(levels), "medium"), ({ level }) =>
      net.request("add_bot", { level: /** @type {Wire.BotLevel} */ (level) }),
    );
  if (!me || !net.seated) return room.kind === "casual" && linkButton(t("Join"), `/r/${room.room}`);
  if (room.kind === "tournament") return null;
  if (room.host !== me.id)
    return (me.ready ? button : mainButton)(me.ready ? t("I am not ready") : t("I am ready"), () =>
      net.request("ready", { ready: !me.ready }),
    );
  return [
    mainButton(t("Start"), start),
    room.kind === "casual" && [button(t("Settings"), settings), net.welcome?.solver && button(t("Add a bot"), bot)],
  ];
}

/** @param {Wire.Room} room */
function lobby(room) {
  const rows = room.players.map((player) => [
    [named(player), notesOn(room, player)],
    player.score,
    player.id === room.host ? t("host") : player.ready ? t("ready") : t("not ready"),
    player.id !== net.id &&
      room.kind === "casual" &&
      button("⋯", () => openPerson(room, player), { "aria-label": t("Mute or remove {name}", { ...player }) }),
  ]);
  const searching = {
    looking: t("Looking for a winnable deal…"),
    not_found: t("No winnable deal was found. Change the settings."),
  };
  const proof = room.proven ? t("The deal is proven winnable.") : t("The deal may not be winnable.");
  const titles = { daily: t("Daily deal"), challenge: t("Challenge") };
  return h(
    "div",
    { class: "columns" },
    panel(
      labelOf(titles, room.kind, t("Room {code}", { code: room.room })),
      grid(
        [t("Player"), t("Score"), t("State"), ""],
        rows,
        room.players.findIndex((player) => player.id === net.id),
      ),
      room.player_count > rows.length && quiet(t("…and {count} more", { count: room.player_count - rows.length })),
      row(lobbyButtons(room), room.kind === "casual" && button(t("Leave"), leave)),
      settingsWords(room.settings),
      quiet([
        labelOf(searching, room.deal, proof),
        room.practice && t(" Practice: not ranked."),
        room.starting && t(" It starts once found."),
      ]),
    ),
    room.kind !== "daily" &&
      room.kind !== "challenge" &&
      h(
        "div",
        null,
        room.kind === "casual" && panel(t("Invite friends"), invitation(`/r/${room.room}`)),
        panel(t("Chat"), chatBox(room)),
      ),
  );
}

/** For a spectator, and for a player whose run is over. @param {Wire.Room} room */
function field(room) {
  const note = room.paused
    ? t("The organiser has paused the race.")
    : net.seated && !net.me && t("You are seated at the rematch.");
  return h(
    "div",
    { class: "columns" },
    panel(
      t("{time} left", { time: clock(net.remaining("room")) }),
      note && h("p", { role: "status" }, note),
      progressBars(room, () => true, 32),
      room.host === net.id && button(t("End the race"), () => net.request("end")),
    ),
    panel(t("Chat"), chatBox(room)),
  );
}

/** @param {string} race */
export async function challenge(race) {
  const reply = await net.request("challenge", { race });
  openDialog(t("Let a friend race the ghost of your run"), invitation(`/c/${reply.challenge}`));
}

/** @param {Wire.Room} room @param {Wire.Result} result */
export function outcome(room, result) {
  if (charted.race !== result.race) {
    const wanted = { race: result.race, curves: null };
    charted = wanted;
    attempt(async () => Object.assign(wanted, { curves: (await net.request("race", { race: result.race })).curves }));
  }
  const own = result.standings.find((standing) => standing.id === net.id);
  const scores = room.kind === "casual" && new Map(room.players.map((player) => [player.id, player.score]));
  const rows = result.standings.map((standing) => [
    standing.place,
    [
      named(standing),
      h("small", { class: "tag" }, stateWord(standing.state)),
      room.flagged.includes(standing.id) && h("small", { class: "tag" }, t("too fast")),
    ],
    standing.home,
    clock(standing.time_ms, true),
    ...(scores ? [scores.get(standing.id)] : []),
  ]);
  const counted = room.kind === "daily" ? t("Daily deal") : result.ranked ? t("Ranked") : t("Practice: not ranked");
  return panel(
    own ? t("Your place: {place} of {count}. Cards home: {home}.", { ...own, count: rows.length }) : t("Result"),
    row(
      net.seated && room.kind === "casual" && mainButton(t("Rematch"), () => net.request("rematch")),
      result.seed && [
        linkButton(t("Replay"), `/v/${result.race}`),
        own && button(t("Challenge a friend"), () => challenge(result.race)),
      ],
      room.kind === "daily" && linkButton(t("Leaderboards"), "/leaderboards"),
      room.kind === "casual" && button(t("Leave"), leave),
    ),
    grid(
      ["#", t("Player"), t("Home"), t("Time"), ...(scores ? [t("Score")] : [])],
      rows,
      own ? result.standings.indexOf(own) : -1,
    ),
    charted.curves && chart(result.standings, charted.curves, net.id),
    quiet([
      counted,
      ". ",
      t("Seed: {seed}", { seed: result.seed ?? t("sealed while others may play it") }),
      result.proven && t(" (proven winnable)"),
    ]),
  );
}

/** @param {Wire.Room} room @param {View} above */
export function roomView(room, above = null) {
  const { game, result, unseated } = net;
  if (game) return playing(room, game);
  if (unseated) {
    /** @type {Record<Wire.UnseatReason, string>} */
    const why = {
      replaced: t("You are now playing somewhere else, so this window has let go of the seat."),
      kicked: t("The host has removed you from this room."),
      banned: t("The server's operator has banned this player."),
      closed: t("The room has closed."),
    };
    return apology(
      labelOf(why, unseated, t("You are no longer in this room.")),
      unseated === "replaced" && mainButton(t("Play here"), () => net.request("join", { room: room.room })),
    );
  }
  if (room.phase === "countdown") {
    return h(
      "main",
      null,
      above,
      h(
        "section",
        { class: "hero countdown", role: "timer" },
        h("p", null, t("The race starts in")),
        h("strong", null, Math.ceil((net.remaining("room") ?? 0) / 1000)),
      ),
    );
  }
  if (result)
    return h(
      "main",
      null,
      h("div", { class: "columns" }, outcome(room, result), room.kind === "casual" && panel(t("Chat"), chatBox(room))),
    );
  return h("main", null, above, room.phase === "lobby" ? lobby(room) : field(room));
}

const showRoom = () => show(() => net.room && roomView(net.room));

/** @param {string} room */
export async function watchPage(room) {
  await net.request("watch", { room });
  showRoom();
}

/** Whoever cannot have a seat watches. @param {string} room */
export async function joinPage(room) {
  try {
    const { tournament } = await net.request("join", { room });
    if (tournament) location.replace(`/t/${tournament}`);
    else showRoom();
  } catch (error) {
    if (!refusedWith(error, "room_full", "not_seated")) throw error;
    tell(error.message);
    await watchPage(room);
  }
}

/** @param {string} challenge */
export async function challengePage(challenge) {
  const { room } = await net.request("accept", { challenge });
  history.replaceState(null, "", `/r/${room}`);
  showRoom();
}
