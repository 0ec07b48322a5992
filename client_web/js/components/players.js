// The other people in a room: their progress, and muting or removing them.

import { h } from "../../vendor/preact.js";
import { openDialog } from "../app/dialogs.js";
import { ignore, ignored } from "../app/mutes.js";
import { net } from "../app/state.js";
import { labelOf, t } from "../language.js";
import { button } from "./controls.js";
import { isolated, kindOf, row, tag } from "./parts.js";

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
  return [
    tag(!player.connected && t("away"), "warning"),
    tag((room.muted.includes(player.id) || ignored().includes(player.id)) && t("muted")),
    tag(room.flagged.includes(player.id) && t("too fast"), "warning"),
  ];
}

/** @param {Wire.Room} room @param {Wire.Player[]} players */
export function progressBars(room, players) {
  const rows = players.map((player) =>
    h(
      "li",
      { key: player.id, class: player.id === net.id ? "own" : "" },
      h("bdi", null, player.name),
      h("b", null, player.home),
      h("progress", { max: 96, value: player.home, "aria-label": player.name }),
      h(
        "span",
        { class: "tags" },
        tag(player.state !== "playing" && stateWord(player.state), player.state),
        tag(kindOf(player)),
        notesOn(room, player),
      ),
    ),
  );
  return rows.length > 0 && h("ul", { class: "rivals" }, rows);
}

/** Empty if nobody does. @param {Wire.Room} room */
export function whoWaits(room) {
  const names = room.latecomers.filter(({ id }) => id !== net.id).map(({ name }) => isolated(name));
  return names.length ? t("Waiting for the next race: {names}", { names: names.join(", ") }) : "";
}

/** The host mutes for the whole room, and anybody else for themselves. @param {Wire.Room} room @param {Wire.Person} person */
export function openPerson(room, person) {
  const isHost = room.host === net.id;
  const isMuted = (isHost && room.muted.includes(person.id)) || ignored().includes(person.id);
  /** @param {Ask} ask */
  async function toggleMute(ask) {
    if (isHost) await ask("mute", { player: person.id, muted: !isMuted });
    if (!isHost || isMuted) ignore(person.id, !isMuted);
    close();
  }
  /** @param {Ask} ask */
  async function remove(ask) {
    await ask("kick", { player: person.id });
    close();
  }
  const content = row(
    button(isMuted ? t("Unmute") : t("Mute"), toggleMute),
    isHost && button(t("Remove from the room"), remove),
  );
  const close = openDialog({ title: person.name, content });
}
