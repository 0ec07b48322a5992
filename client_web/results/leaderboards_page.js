// The leaderboards. The address says which, and under what rules.

import { h } from "preact";
import { language, t } from "../basics/language.js";
import { Refusal } from "../basics/refusal.js";
import { MODES } from "../generated/game.js";
import { presetCalled, presetChoices } from "../rooms/settings.js";
import { modeTitle } from "../rooms/ways_to_play.js";
import { framed } from "../shell/frame.js";
import { modeCalled } from "../shell/preferences.js";
import { replace, route } from "../shell/router.js";
import { net } from "../shell/state.js";
import { useLoad } from "../shell/tasks.js";
import { changedValue, select } from "../ui/controls.js";
import { linkButton, panel, pending, row } from "../ui/parts.js";
import { ranks } from "./ranks.js";
import { shareRow } from "./sharing.js";

/** @param {string} path with a query */
async function markdownOf(path) {
  const options = net.server?.private ? { headers: { Authorization: `Bearer ${net.welcome?.token}` } } : {};
  const reply = await fetch(`/api/v1${path}&format=markdown&limit=100&lang=${language}`, options).catch(() => null);
  if (!reply?.ok) throw new Refusal("unreachable", "The server did not answer. Try again.");
  return reply.text();
}

export function LeaderboardsPage() {
  /** @type {Record<Wire.BoardName, string>} */
  const titles = {
    rating: t("Rating"),
    wins: t("Wins"),
    best: t("Best runs"),
    fastest: t("Fastest"),
    daily: t("Daily deal"),
  };
  const [boards, { query }] = [/** @type {Wire.BoardName[]} */ (Object.keys(titles)), route()];
  const board = boards.find((name) => name === query.get("board")) ?? "rating";
  const mode = modeCalled(query.get("mode")) ?? modeCalled(net.overview?.last_mode ?? null) ?? "standard";
  const preset = presetChoices().find(([name]) => name === (query.get("rules") ?? mode))?.[0] ?? "standard";
  const { value, problem } = useLoad(
    (ask) => ask("leaderboard", { board, limit: 100, rules: presetCalled(preset), mode }),
    [board, preset, mode, net.id],
  );
  const tabs = boards.map((name) =>
    h("a", { href: `/leaderboards?board=${name}`, "aria-current": name === board ? "true" : null }, titles[name]),
  );
  /** @param {string} key */
  const choosing = (key) => (/** @type {Event} */ event) =>
    replace(`/leaderboards?board=${board}&${key}=${changedValue(event)}`);
  const modes = Object.keys(MODES).map((name) => [name, modeTitle(name)]);
  const table = `/leaderboards/${board}?${board === "best" ? `mode=${mode}` : `rules=${preset}`}`;
  const isShareable = Boolean(value?.rows.length);
  return framed(
    h(
      "main",
      { class: "reading" },
      h("h1", null, t("Leaderboards")),
      panel(
        null,
        h("nav", { class: "tabs", "aria-label": t("Leaderboards") }, tabs),
        board === "fastest" &&
          select(t("Rules"), "preset", presetChoices(), preset, { value: preset, onChange: choosing("rules") }),
        board === "best" && select(t("Way to play"), "mode", modes, mode, { value: mode, onChange: choosing("mode") }),
        value ? ranks(value, titles[value.board]) : pending(problem),
        isShareable && shareRow({ embed: table, markdown: () => markdownOf(table) }),
        board === "daily" && row(linkButton(t("Past daily deals"), "/daily")),
      ),
    ),
  );
}
