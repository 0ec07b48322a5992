// A button for each of an organiser's acts. Nobody is chosen beforehand, and the server warns before it destroys.

import { h } from "preact";
import { t } from "../../basics/language.js";
import { ACTS } from "../../generated/protocol.js";
import { askFirst } from "../../shell/confirmation.js";
import { openDialog } from "../../shell/dialogs.js";
import { button, field, select } from "../../ui/controls.js";
import { inputsFor, readInputs } from "../../ui/inputs.js";
import { changeableOptions, changesTo, seasonInput, spanChoice, startFrom } from "../options.js";
import { showLog } from "./log.js";
import { handOut } from "./personal_links.js";
import { openRosterImport } from "./roster_import.js";

const USUAL_EXTENSION_SECONDS = 300;
/** A form, or its question, may outlast the game that it is about. */
const ABOUT_THIS_LEG = ["tournament_extend", "tournament_rerun"];
const LEAGUE_EXTENSIONS = [3600, 6 * 3600, 86400, 2 * 86400, 7 * 86400];

/** @param {Wire.Person[]} people */
function playerInput(people) {
  const byName = [...people].sort((a, b) => a.name.localeCompare(b.name));
  const choices = [["", t("Choose…")], ...byName.map(({ id, name }) => [`id:${id}`, name])];
  return select(t("Player"), "player", choices, "", { required: true });
}

/** Anybody on the server can be typed. @param {Wire.Person[]} likely */
const nameInput = (likely) => [
  field(t("Player"), "player", { required: true, list: "likely" }),
  h(
    "datalist",
    { id: "likely" },
    likely.map(({ name }) => h("option", { value: name })),
  ),
];

/** @param {Wire.Tournament} event */
function extensionInputs(event) {
  if (event.options.window) return select(t("Move the deadline by"), "seconds", LEAGUE_EXTENSIONS.map(spanChoice));
  const names = new Map(event.standings.map(({ id, name }) => [id, name]));
  const open = event.matches.filter(({ finished, players }) => !finished && players.length === 2);
  const rooms = open.map(({ room, players }) => [room ?? "", players.map((id) => names.get(id)).join(" — ")]);
  const { seconds } = inputsFor(
    ACTS.tournament_extend,
    { seconds: t("Seconds") },
    { seconds: USUAL_EXTENSION_SECONDS },
  );
  return [seconds, select(t("For whom"), "room", [["", t("everyone")], ...rooms], "")];
}

/** @param {Wire.Tournament} event */
function correctionInputs(event) {
  const { round, place, tied } = inputsFor(
    ACTS.tournament_correct,
    { round: t("Round"), place: t("Place; empty for absent"), tied: t("The place is shared") },
    { round: Math.max(1, event.options.window ? event.rounds_over : event.round), place: 1 },
  );
  return [playerInput(event.standings), h("div", { class: "fields" }, round, place), tied];
}

/** All but issuing the unused links again, which is on their page. @param {Wire.Tournament} event */
export function actButtons(event) {
  const { tournament, standings, applicants, invited } = event;

  /** @template {Wire.Act} Act
   * @param {Act} act @param {string} title @param {() => View} inputs its dialog also asks for a reason
   * @param {(values: FormValues) => Partial<Wire.Fields<Act>>} computed the fields that have no input */
  function withForm(act, title, inputs = () => null, computed = () => ({})) {
    /** @type {Submit} */
    function submit(ask, values, form) {
      const given = { ...readInputs(ACTS[act], form), ...computed(values) };
      const fields = /** @type {Wire.Fields<Act>} */ ({
        ...(act === "tournament_configure" ? changesTo(event.options, given) : given),
        ...(ABOUT_THIS_LEG.includes(act) && { leg: event.leg }),
        tournament,
      });
      return askFirst(
        ask,
        act,
        fields,
        title,
        (/** @type {Wire.ReplyTo<Wire.Act>} */ reply) => reply.type === "tournament_invitations" && handOut(reply),
      );
    }
    const { reason } = inputsFor(ACTS[act], { reason: t("Why (anybody can read this)") });
    return button(title, () => openDialog({ title, content: [inputs(), reason], submit, lasts: true }), {
      "data-act": act,
    });
  }

  /** @template {Wire.Act} Act @param {Act} act @param {string} title @param {Wire.Fields<Act>} fields */
  const atOnce = (act, title, fields, kind = "") =>
    button(title, (ask) => askFirst(ask, act, fields, title), { class: kind, "data-act": act });

  const playing = standings.filter(({ status }) => !["withdrawn", "disqualified"].includes(status));
  const out = standings.filter(({ status }) => status !== "active");
  const announcement = () => inputsFor(ACTS.tournament_announce, { text: t("Message") }).text;
  const options = () => [
    event.phase !== "finished" && changeableOptions(event.options, event.round > 0),
    seasonInput(event.options),
  ];
  /** @type {Record<Exclude<Wire.Act, "tournament_invite_unused">, View>} */
  const buttons = {
    tournament_next: atOnce(
      "tournament_next",
      t("Open the next round"),
      { tournament, round: event.round + 1 },
      event.options.drop_in && (event.round > 0 || event.options.starts_at) ? "" : "main", // it opens by itself
    ),
    tournament_start: atOnce("tournament_start", t("Start now"), { tournament }, "main"),
    tournament_close: atOnce("tournament_close", t("Close the round"), {
      tournament,
      round: event.round,
      leg: event.leg,
    }),
    tournament_pause: event.paused
      ? atOnce("tournament_pause", t("Resume"), { tournament, paused: false }, "main")
      : withForm("tournament_pause", t("Pause")),
    tournament_announce: withForm("tournament_announce", t("Announce"), announcement),
    tournament_roster: button(t("Import a roster"), () => openRosterImport(tournament), {
      "data-act": "tournament_roster",
    }),
    tournament_configure: withForm("tournament_configure", t("Settings"), options, startFrom),
    tournament_extend: withForm("tournament_extend", t("Extend the clock"), () => extensionInputs(event)),
    tournament_invite: withForm("tournament_invite", t("Lost link or phone"), () =>
      playerInput([...standings, ...invited]),
    ),
    tournament_admit: withForm("tournament_admit", t("Admit"), () => nameInput([...applicants, ...out])),
    tournament_withdraw: withForm("tournament_withdraw", t("Withdraw a player"), () =>
      playerInput([...applicants, ...playing, ...invited]),
    ),
    tournament_disqualify: withForm("tournament_disqualify", t("Disqualify"), () => playerInput(standings)),
    tournament_correct: withForm("tournament_correct", t("Correct a result"), () => correctionInputs(event)),
    tournament_rerun: withForm("tournament_rerun", t("Run the round again")),
    tournament_organiser: withForm("tournament_organiser", t("Name a co-organiser"), () => nameInput(standings)),
    tournament_organiser_remove: withForm("tournament_organiser_remove", t("Remove an organiser"), () =>
      playerInput(event.organisers),
    ),
    tournament_cancel: withForm("tournament_cancel", t("Cancel the tournament")),
    tournament_skip: atOnce("tournament_skip", event.round ? t("Make this round the last") : t("Skip this date"), {
      tournament,
    }),
    tournament_undo: button(t("Undo an act"), (ask) => showLog(ask, tournament, true), {
      "data-act": "tournament_undo",
    }),
  };
  return buttons;
}
