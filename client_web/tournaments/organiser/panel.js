// The organiser's tools: a panel on the tournament's page, and a dialog at the table.

import { h } from "preact";
import { timeLeft } from "../../basics/figures.js";
import { t } from "../../basics/language.js";
import { askFirst } from "../../shell/confirmation.js";
import { openDialog } from "../../shell/dialogs.js";
import { go } from "../../shell/router.js";
import { net } from "../../shell/state.js";
import { useEveryChange } from "../../shell/tasks.js";
import { button } from "../../ui/controls.js";
import { isolated, linkButton, quiet, row } from "../../ui/parts.js";
import { isBeingPlayed } from "../follower.js";
import { openNextEdition } from "../options.js";
import { actButtons } from "./acts.js";
import { showMuted } from "./muted.js";
import { RoundRooms } from "./round_rooms.js";
import { webhookButton } from "./webhook.js";

const APPLICANTS_SHOWN = 5;

/** @param {Wire.Tournament | null} event */
export const organises = (event) => event?.organisers.some((person) => person.id === net.id) ?? false;

/** @param {Wire.Tournament} event */
function admitButtons({ tournament, applicants }) {
  return applicants.slice(0, APPLICANTS_SHOWN).map(({ id, name }) => {
    const title = t("Admit {name}", { name: isolated(name) });
    return button(title, (ask) => askFirst(ask, "tournament_admit", { tournament, player: `id:${id}` }, title));
  });
}

/** @param {Wire.Tournament} event */
function longestWords({ longest_ms }) {
  const times = new Set(Object.values(longest_ms));
  const spans = Object.entries(longest_ms).map(([count, ms]) =>
    t("{time} with {count} players", { time: timeLeft(ms), count }),
  );
  return t("The longest it can last, without pauses: {spans}.", {
    spans: times.size === 1 ? timeLeft([...times][0]) : spans.join("; "),
  });
}

/** @param {Wire.Tournament} event */
export function organiserTools(event) {
  const [acts, { step, tournament }] = [actButtons(event), event];
  const [isOn, hasRounds] = [event.phase !== "finished", event.round > 0];
  const nextEdition = () => openNextEdition(event, (code) => go(`/t/${code}`));
  return [
    row(
      ["registration", "break"].includes(step) && acts.tournament_next,
      step === "check_in" && !event.paused && acts.tournament_start,
      step === "racing" && acts.tournament_close,
      isOn && [acts.tournament_pause, acts.tournament_announce, admitButtons(event)],
      !isOn && !event.next_edition && button(t("Next edition"), nextEdition, { class: "main" }),
    ),
    isBeingPlayed(event) && h(RoundRooms, { key: "rooms", event }),
    row(
      // These two lead to a page, which the table would hide.
      !net.game && isOn && acts.tournament_roster,
      !net.game && linkButton(t("Personal links"), `/t/${tournament}?view=links`),
      (hasRounds ? event.options.drop_in && isOn && event.round < event.rounds : event.options.repeat && isOn) &&
        acts.tournament_skip,
      acts.tournament_configure,
      webhookButton(event),
      event.options.drop_in && button(t("Who is muted"), (ask) => showMuted(ask, tournament)),
      acts.tournament_undo,
    ),
    h(
      "details",
      { key: "trouble" },
      h("summary", null, t("When things go wrong")),
      row(
        isBeingPlayed(event) && acts.tournament_extend,
        [acts.tournament_invite, acts.tournament_admit, isOn && acts.tournament_withdraw, acts.tournament_disqualify],
        hasRounds && [acts.tournament_correct, !event.cancelled && acts.tournament_rerun],
        [acts.tournament_organiser, event.organisers.length > 1 && acts.tournament_organiser_remove],
        isOn && acts.tournament_cancel,
      ),
    ),
    event.phase === "open" && quiet(longestWords(event)),
  ];
}

/** A dialog's content is made once, so this one follows the tournament by itself. */
function LiveTools() {
  useEveryChange();
  return net.tournament && organiserTools(net.tournament);
}

export const openOrganiserTools = () => openDialog({ title: t("Organise"), content: h(LiveTools, null) });
