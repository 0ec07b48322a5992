// A player's profile.
import { h } from "preact";
import { language, t } from "../basics/language.js";
import { challengePlayerButton } from "../modes/challenge.js";
import { BlockAndReport } from "../players/person.js";
import { modeTitle } from "../rooms/ways_to_play.js";
import { framed } from "../shell/frame.js";
import { net } from "../shell/state.js";
import { useLoad } from "../shell/tasks.js";
import { grid, linkButton, panel, pendingPage, quiet, row } from "../ui/parts.js";
import { across, plot, upTo } from "../ui/plot.js";
import { raceList, statsFigures } from "./past_races.js";
import { progressPanel } from "./progress.js";
import { copyLink } from "./sharing.js";

const NEWCOMERS_RATING = 1000;

/** @param {Wire.RatingPoint[]} points */
function ratingChart(points) {
  const ratings = [NEWCOMERS_RATING, ...points.map(({ rating }) => rating)];
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const [x, y] = [across(points.length), upTo(high - low || 1)];
  const corners = ratings.map((rating, index) => `${x(index)} ${y(rating - low)}`);
  const days = [points[0], points[points.length - 1]].map(({ when }) => new Date(when).toLocaleDateString(language));
  return plot(
    { label: t("Rating over time"), scale: [high, low], end: [...new Set(days)].join(" – ") },
    h("path", { class: "line-2", d: `M${corners.join("L")}` }),
  );
}

/** @param {Wire.ModeResults[]} modes */
const resultsByMode = (modes) =>
  grid(
    [t("Way to play"), t("Races"), t("Ranked wins"), t("Average"), t("Best")],
    modes.map(({ mode, races, wins, cards_home, best }) => [
      modeTitle(mode) || t("Other"),
      races,
      wins,
      Math.round(cards_home / races),
      best,
    ]),
  );

/** @param {Wire.Person} person */
function ways(person) {
  const link = copyLink(`/u/${person.id}`);
  if (person.id === net.id) return row(link, linkButton(t("Account"), "/account"));
  const challenge = challengePlayerButton(person.id);
  return net.welcome ? h(BlockAndReport, { person }, challenge, link) : row(challenge, link);
}

/** @param {{id: string}} props */
export function ProfilePage({ id }) {
  const { value, problem } = useLoad((ask) => ask("profile", { player: id }), [id, net.id]);
  if (!value) return framed(pendingPage(problem));
  const { stats, ratings, modes, races, score, progress } = value;
  const hasMet = score && score.wins + score.losses + score.ties > 0;
  return framed(
    h(
      "main",
      { class: "reading" },
      h("h1", null, h("bdi", null, stats.player.name)),
      panel(
        null,
        statsFigures(stats),
        hasMet &&
          h("p", null, h("b", null, t("Your score against them: won {wins}, lost {losses}, tied {ties}.", score))),
        ways(stats.player),
      ),
      progressPanel(progress),
      ratings.length > 0 && panel(t("Rating over time"), ratingChart(ratings)),
      modes.length > 0 && panel(t("Ways to play"), resultsByMode(modes)),
      panel(
        t("Recent races"),
        races.length ? raceList(races) : quiet(t("No race has been finished yet.")),
        stats.player.id === net.id && row(linkButton(t("Your past races"), "/history")),
      ),
    ),
  );
}
