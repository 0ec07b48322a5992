// The organiser's panel, with a button for each act.

import { h } from "../../vendor/preact.js";
import { openDialog } from "../app/dialogs.js";
import { net } from "../app/state.js";
import { clock } from "../figures.js";
import { ACTS } from "../generated/protocol.js";
import { t } from "../language.js";
import { button, field, select } from "./controls.js";
import { inputsFor, readInputs } from "./inputs.js";
import { panel, quiet, row } from "./parts.js";
import { exportAs, handOut, rosterFrom, rosterInputs } from "./tournament_files.js";
import { changeableOptions } from "./tournament_options.js";

const USUAL_EXTENSION_SECONDS = 300;

/** A button for an act, whose dialog asks for its fields and for a reason.
 * @template {Wire.Act} Act
 * @param {Act} act @param {string} title @param {View} content
 * @param {(form: HTMLFormElement) => Promise<Partial<Wire.Fields<Act>>>} computed the fields that have no input */
function actButton(act, title, content = null, computed = async () => ({})) {
  /** @type {Submit} */
  async function send(ask, _, form) {
    const fields = {
      ...readInputs(ACTS[act], form),
      ...(await computed(form)),
      tournament: net.tournament?.tournament,
    };
    /** @type {Wire.ReplyTo<Wire.Act>} */
    const reply = await ask(act, /** @type {Wire.Fields<Act>} */ (fields));
    if (reply.type === "tournament_invitations") handOut(reply);
  }
  const { reason } = inputsFor(ACTS[act], { reason: t("Why (for the log)") });
  return button(title, () => openDialog({ title, content: [content, reason], submit: send }), { "data-act": act });
}

/** @param {Wire.Tournament} event @returns {Record<Wire.Act, View>} */
function actButtons(event) {
  const people = [...event.applicants, ...event.standings, ...event.invited].map(({ id, name }) => [`id:${id}`, name]);
  const player = select(t("Player"), "player", people, null, { required: true });
  const byName = field(t("Player"), "player", { required: true, defaultValue: event.applicants[0]?.name ?? "" });
  const { text } = inputsFor(ACTS.tournament_announce, { text: t("Message") });
  const { seconds, room } = inputsFor(
    ACTS.tournament_extend,
    { seconds: t("Seconds"), room: t("Room; empty for all") },
    { seconds: USUAL_EXTENSION_SECONDS },
  );
  const { round, place, tied } = inputsFor(
    ACTS.tournament_correct,
    { round: t("Round"), place: t("Place; empty for absent"), tied: t("The place is shared") },
    { round: Math.max(1, event.round), place: 1 },
  );
  const next = (/** @type {Ask} */ ask) =>
    ask("tournament_next", { tournament: event.tournament, round: event.round + 1 });
  return {
    tournament_next: button(t("Open the next round"), next, { class: "main", "data-act": "tournament_next" }),
    tournament_pause: actButton("tournament_pause", event.paused ? t("Resume") : t("Pause"), null, async () => ({
      paused: !event.paused,
    })),
    tournament_announce: actButton("tournament_announce", t("Announce"), text),
    tournament_roster: actButton("tournament_roster", t("Import a roster"), rosterInputs(), rosterFrom),
    tournament_configure: actButton(
      "tournament_configure",
      t("Settings"),
      changeableOptions(event.options, event.round > 0),
    ),
    tournament_extend: actButton("tournament_extend", t("Extend the clock"), [seconds, room]),
    tournament_invite: actButton("tournament_invite", t("Issue an invitation again"), player),
    tournament_admit: actButton("tournament_admit", t("Admit"), byName),
    tournament_withdraw: actButton("tournament_withdraw", t("Withdraw a player"), player),
    tournament_disqualify: actButton("tournament_disqualify", t("Disqualify"), player),
    tournament_correct: actButton("tournament_correct", t("Correct a result"), [
      player,
      h("div", { class: "fields" }, round, place),
      tied,
    ]),
    tournament_rerun: actButton("tournament_rerun", t("Run the round again")),
    tournament_organiser: actButton("tournament_organiser", t("Name a co-organiser"), byName),
    tournament_cancel: actButton("tournament_cancel", t("Cancel the tournament")),
  };
}

/** @param {Wire.Tournament} event */
function notices(event) {
  const namesOf = (/** @type {Wire.Person[]} */ people) => ({ names: people.map(({ name }) => name).join(", ") });
  const texts = [
    event.applicants.length > 0 && t("Asking to be admitted: {names}", namesOf(event.applicants)),
    event.invited.length > 0 &&
      t("Invited, and in once they join with the tournament's link: {names}", namesOf(event.invited)),
    event.stalled && t("No winnable deal was found in time. Open the round again to go on looking."),
  ];
  return texts.map((text) => text && h("p", { role: "status" }, text));
}

/** @param {Wire.Tournament} event */
export function organiserPanel(event) {
  const acts = actButtons(event);
  const longest = Object.entries(event.longest_ms).map(([count, ms]) =>
    t("{time} with {count} players", { time: clock(ms), count }),
  );
  const open = event.phase !== "finished";
  return panel(
    t("Organise"),
    notices(event),
    row(
      ["registration", "break"].includes(event.step) && acts.tournament_next,
      open && [acts.tournament_pause, acts.tournament_announce, acts.tournament_roster, acts.tournament_configure],
    ),
    h(
      "details",
      null,
      h("summary", null, t("When things go wrong")),
      row(
        open && [acts.tournament_extend, acts.tournament_invite, acts.tournament_admit, acts.tournament_withdraw],
        [acts.tournament_disqualify, acts.tournament_correct, acts.tournament_rerun, acts.tournament_organiser],
        open && acts.tournament_cancel,
      ),
    ),
    row(
      button(t("Save as CSV"), (ask) => exportAs(ask, event.tournament, "csv")),
      button(t("Save as JSON"), (ask) => exportAs(ask, event.tournament, "json")),
    ),
    event.phase === "open" &&
      quiet(t("The longest it can last, without pauses: {spans}.", { spans: longest.join("; ") })),
  );
}
