// Leaderboards, and the player's own history.

import { clock } from "../figures.js";
import { labelOf, language, t } from "../language.js";
import { attempt, h, net, show } from "../ui/app.js";
import { button, changedValue, grid, linkButton, panel, quiet, row, select } from "../ui/parts.js";
import { presetCalled, presetChoices } from "../ui/settings.js";

export async function leaderboardsPage() {
  /** @type {Record<Wire.BoardName, string>} */
  const titles = { rating: t("Rating"), wins: t("Wins"), fastest: t("Fastest"), daily: t("Daily deal") };
  const boards = /** @type {Wire.BoardName[]} */ (Object.keys(titles));
  let reply = await net.request("leaderboard", { board: "rating", limit: 100 });
  const load = async (/** @type {Wire.BoardName} */ board, preset = "standard") => {
    reply = await net.request("leaderboard", { board, limit: 100, rules: presetCalled(preset) });
  };
  /** @param {Wire.Rank} rank */
  function value(rank) {
    if (reply.board === "fastest") return clock(rank.value, true);
    return reply.board === "daily" ? `${rank.value}/96 · ${clock(rank.time_ms, true)}` : rank.value;
  }
  show(() => {
    const title = labelOf(titles, reply.board);
    const ranks = reply.you && !reply.rows.some((rank) => rank.id === net.id) ? [...reply.rows, reply.you] : reply.rows;
    const onChange = (/** @type {Event} */ event) => attempt(() => load("fastest", changedValue(event)));
    return h(
      "main",
      { class: "narrow" },
      panel(
        t("Leaderboards"),
        row(boards.map((board) => button(titles[board], () => load(board), { "aria-pressed": board === reply.board }))),
        reply.board === "fastest" && select(t("Rules"), "preset", presetChoices(), null, { onChange }),
        ranks.length
          ? grid(
              ["#", t("Player"), title],
              ranks.map((rank) => [rank.rank, h("bdi", null, rank.name), value(rank)]),
              ranks.findIndex((rank) => rank.id === net.id),
            )
          : quiet(t("{board}: nobody is on this board yet.", { board: title })),
      ),
    );
  });
}

export async function historyPage() {
  const PAGE = 30;
  const stats = await net.request("stats");
  /** @type {Wire.PastRace[]} */
  const races = [];
  let more = true;
  async function loadMore() {
    const reply = await net.request("history", { limit: PAGE, offset: races.length });
    races.push(...reply.races);
    more = reply.races.length === PAGE;
  }
  await loadMore();
  const figures = [
    [t("Rating"), stats.rating],
    [t("Rank"), stats.rank],
    [t("Races"), stats.races],
    [t("Wins"), stats.wins],
    [t("Games solved"), stats.solved],
    [t("Best time"), clock(stats.best_time_ms)],
  ];
  const when = (/** @type {string} */ date) =>
    new Date(date).toLocaleString(language, { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" });
  const rows = () =>
    races.map((race) => [
      [when(race.finished), !race.ranked && h("small", { class: "tag" }, t("unranked"))],
      `${race.standing.place}/${race.player_count}`,
      race.standing.home,
      race.seed && linkButton(t("Replay"), `/v/${race.race}`),
    ]);
  show(() =>
    h(
      "main",
      null,
      panel(
        t("Statistics"),
        h(
          "dl",
          { class: "figures" },
          figures.map(([name, value]) => h("div", null, h("dt", null, name), h("dd", null, value ?? "–"))),
        ),
      ),
      panel(
        t("Your past races"),
        races.length
          ? grid([t("When"), t("Place"), t("Home"), ""], rows())
          : quiet(t("You have not finished a race yet.")),
        more && button(t("More"), loadMore),
      ),
    ),
  );
}
