// The first page.

import { SETTINGS } from "../generated/protocol.js";
import { t } from "../language.js";
import { Refusal } from "../refusal.js";
import { remember } from "../storage.js";
import { go, h, net, show } from "../ui/app.js";
import { button, field, form, grid, linkButton, mainButton, openDialog, panel, quiet, row } from "../ui/parts.js";
import { preferredSettings, rulesWords, settingsFields, settingsFrom } from "../ui/settings.js";
import { openCreation } from "./tournament_options.js";

/** A room of one, which starts at once and has all day. @param {Wire.Settings} settings */
export async function practise(settings) {
  const { room } = await net.request("create", {
    settings: { ...settings, countdown: 0, time_limit: SETTINGS.time_limit.most, max_players: 1 },
  });
  await net.request("start");
  go(`/r/${room}`);
}

/** A bare code may be a room's, a tournament's or a challenge's. @param {string} text */
async function follow(text) {
  if (/^https?:\/\//i.test(text)) return go(text);
  const code = encodeURIComponent(text.replace(/[\s-]/g, "").toUpperCase());
  const tries = {
    r: () => net.request("watch", { room: code }),
    t: () => net.request("tournament_watch", { tournament: code }),
    c: () => net.request("accept", { challenge: code }),
  };
  for (const [path, ask] of Object.entries(tries)) {
    try {
      await ask();
      return go(`/${path}/${code}`);
    } catch (error) {
      if (!(error instanceof Refusal && error.code.startsWith("no_such_"))) throw error;
    }
  }
  throw new Refusal("no_such_room", "There is no room with that code. It may have expired.");
}

/** @param {Wire.OpenRoom[]} rooms */
function openRooms(rooms) {
  const rows = rooms.map((room) => {
    const hasSeat = room.phase !== "running" && room.player_count < room.settings.max_players;
    const enter = hasSeat ? linkButton(t("Join"), `/r/${room.room}`) : linkButton(t("Watch"), `/w/${room.room}`);
    return [
      h("bdi", null, room.host),
      `${room.player_count}/${room.settings.max_players}`,
      h("small", null, rulesWords(room.settings.rules)),
      enter,
    ];
  });
  return panel(
    t("Open rooms"),
    rows.length ? grid([t("Host"), t("Players"), t("Rules"), ""], rows) : quiet(t("No rooms are open.")),
  );
}

export async function homePage() {
  /** @type {Wire.OpenRoom[]} */
  let rooms = [];
  const host = async () => go(`/r/${(await net.request("create", { settings: preferredSettings() })).room}`);
  const practice = () =>
    openDialog(
      t("Practise alone"),
      settingsFields(preferredSettings(), "practice"),
      (_, form) => practise(settingsFrom(form)),
      t("Start"),
    );
  const daily = async () => go(`/r/${(await net.request("daily")).room}`);
  const tournament = () =>
    openCreation((code) => {
      remember(`organises ${code}`, "yes");
      go(`/t/${code}`);
    });
  show(() =>
    h(
      "main",
      null,
      h(
        "section",
        { class: "hero" },
        h("h1", null, t("Race friends at Crescent")),
        h("p", null, t("One deal. Everyone plays it. Most cards home wins.")),
        row(
          net.welcome?.active.map((code) => linkButton(t("Back to your open race"), `/r/${code}`)),
          mainButton(t("Host a race"), host),
        ),
      ),
      h(
        "div",
        { class: "columns" },
        panel(
          t("Join"),
          form(
            ({ code }) => follow(code.trim()),
            { class: "inline" },
            field(t("Invitation or code"), "code", { required: true }),
            h("button", null, t("Go")),
          ),
        ),
        panel(
          t("More ways to play"),
          row(
            button(t("Daily deal"), daily),
            button(t("Practise alone"), practice),
            button(t("Create a tournament"), tournament),
          ),
        ),
      ),
      openRooms(rooms),
    ),
  );
  for (;;) {
    if (!document.hidden) ({ rooms } = await net.request("rooms"));
    await new Promise((resolve) => setTimeout(resolve, 5000));
  }
}
