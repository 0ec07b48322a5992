// On a player's own profile: their best in each way to play, and how their last games have gone.
import { h } from "preact";
import { clock } from "../basics/figures.js";
import { language, t } from "../basics/language.js";
import { modeTitle } from "../rooms/ways_to_play.js";
import { panel, quiet } from "../ui/parts.js";

/** @param {number[]} figures */
const mean = (figures) => figures.reduce((sum, figure) => sum + figure, 0) / figures.length;
/** @param {number} figure */
const shown = (figure) => figure.toLocaleString(language, { maximumFractionDigits: 1 });

/** The later half of the games against the earlier. @param {string} title @param {number[]} figures @param {1 | -1} better */
function trend(title, figures, better) {
  if (figures.length < 2)
    return h("div", null, h("small", null, title), h("b", null, figures.length ? shown(figures[0]) : "–"));
  const half = Math.floor(figures.length / 2);
  const [earlier, later] = [mean(figures.slice(0, half)), mean(figures.slice(half))];
  const [low, high] = [Math.min(...figures), Math.max(...figures)];
  const corners = figures.map(
    (figure, index) =>
      `${(100 * index) / (figures.length - 1)} ${high > low ? 30 - (30 * (figure - low)) / (high - low) : 15}`,
  );
  return h(
    "div",
    null,
    h("small", null, title),
    h("b", { class: (later - earlier) * better > 0 ? "up" : "" }, `${shown(earlier)} → ${shown(later)}`),
    h(
      "svg",
      { viewBox: "0 0 100 30", preserveAspectRatio: "none", "aria-hidden": "true" },
      h("path", { d: `M${corners.join("L")}` }),
    ),
  );
}

/** @param {Wire.ModeProgress} progress */
function ofMode({ mode, best_home, best_ms, games }) {
  const [homes, paces] = [games.map(({ home }) => home), games.map(({ home, time_ms }) => time_ms / home / 1000)];
  const losses = games.flatMap(({ lost }) => lost ?? []);
  return [
    h(
      "p",
      null,
      h("b", null, modeTitle(mode), ". "),
      t("Your best: {home} home in {time}", { home: best_home, time: clock(best_ms, true) }),
    ),
    h(
      "div",
      { class: "trends" },
      trend(t("Cards home"), homes, 1),
      trend(t("Seconds a card"), paces, -1),
      trend(t("Cards lost"), losses, -1),
    ),
  ];
}

/** @param {Wire.ModeProgress[]} modes */
export const progressPanel = (modes) =>
  modes.length > 0 &&
  panel(
    t("Your progress"),
    modes.map(ofMode),
    quiet(
      t(
        "Your last 20 games with no undo and no hint: the earlier half, and then the later. Cards lost are known for those that you have reviewed.",
      ),
    ),
  );
