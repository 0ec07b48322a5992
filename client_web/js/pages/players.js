// The other people in a room: their progress, and muting or removing them.

import { labelOf, t } from "../language.js";
import { h, net } from "../ui/app.js";
import { named, openDialog } from "../ui/parts.js";

/** @param {string} state */
export function stateWord(state) {
  /** @type {Record<Wire.RunState, string>} */
  const labels = {
    waiting: t("waiting"),
    playing: t("playing"),
    won: t("won"),
    stuck: t("stuck"),
    stopped: t("stopped"),
    timed_out: t("out of time"),
  };
  return labelOf(labels, state);
}

/** @param {Wire.Room} room @param {Wire.Player} player */
export function notesOn(room, player) {
  const notes = [
    !player.connected && t("away"),
    room.muted.includes(player.id) && t("muted"),
    room.flagged.includes(player.id) && t("too fast"),
  ];
  return notes.map((note) => note && h("small", { class: "tag" }, note));
}

/** @param {Wire.Room} room @param {(row: Wire.Player) => boolean} wanted @param {number} most */
export function progressBars(room, wanted, most) {
  const rows = room.players
    .filter(wanted)
    .sort((a, b) => b.best - a.best)
    .slice(0, most);
  return h(
    "ul",
    { class: "rivals" },
    rows.map((player) =>
      h(
        "li",
        { key: player.id },
        h(
          "span",
          null,
          named(player),
          player.state !== "playing" && h("small", { class: "tag" }, stateWord(player.state)),
          notesOn(room, player),
        ),
        h("b", null, player.home),
        h("progress", { max: 96, value: player.home, "aria-label": player.name }),
      ),
    ),
  );
}

/** @param {Wire.Room} room @param {Wire.Person} person */
export function openPerson(room, person) {
  const hosts = room.host === net.id;
  const choices = [
    ["mute", t("Mute")],
    ["unmute", t("Unmute")],
    ...(hosts ? [["kick", t("Remove from the room")]] : []),
  ];
  const radios = choices.map(([value, label], index) =>
    h(
      "label",
      { class: "check" },
      h("input", { type: "radio", name: "act", value, defaultChecked: index === 0 }),
      label,
    ),
  );
  openDialog(person.name, radios, ({ act }) =>
    act === "kick"
      ? net.request("kick", { player: person.id })
      : net.request("mute", { player: person.id, muted: act === "mute" }),
  );
}
