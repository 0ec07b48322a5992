// The daily deal: what to know before it, and how it went.

import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { clock } from "../basics/figures.js";
import { language, t } from "../basics/language.js";
import { CopyButton, linkTo } from "../rooms/invitation.js";
import { useLoad } from "../shell/tasks.js";
import { classes, linkButton, panel, pending, quiet, row } from "../ui/parts.js";

const BAND = 12;
const REFRESH_MS = 15000;

/** @param {string} day */
export const dayWords = (day) =>
  new Date(day).toLocaleDateString(language, { weekday: "long", day: "numeric", month: "long", timeZone: "UTC" });

/** It is asked for again and again, since the time left and the places change. @param {string | null} day @param {string} [reader] */
export function useDaily(day, reader) {
  const [[turn, known], setState] = useState(/** @type {[number, Wire.DailyInfo | null]} */ ([0, null]));
  const { value, problem } = useLoad((ask) => ask("daily_info", { day }), [day, reader, turn]);
  useEffect(() => {
    const timer = value && setTimeout(() => setState([turn + 1, value]), REFRESH_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return { info: value ?? (known && known.day === (day ?? known.today) ? known : null), problem };
}

/** @param {Wire.DailyInfo} info */
export const openingWords = ({ day, time_limit_ms }) =>
  [
    t("The deal of {day} (UTC). Everyone has one attempt.", { day: dayWords(day) }),
    t("If you start now, you have {time}.", { time: clock(time_limit_ms) }),
  ].map((text) => h("p", null, text));

/** @param {Omit<Wire.DailyInfo, "type">} info */
export function placeWords({ own, players }) {
  if (!own) return t("Played by: {players}", { players });
  return own.held ? t("held") : t("Place {place} of {count}", { place: own.place, count: players });
}

/** @param {Wire.DailyInfo} info */
function spreadChart({ spread, own }) {
  const most = Math.max(1, ...spread);
  const bars = spread.map((count, band) =>
    h(
      "li",
      { class: classes(own && Math.floor(own.home / BAND) === band && "own"), style: { "--share": count / most } },
      h("b", null, count || ""),
      h("span", null, band * BAND === 96 ? "96" : `${band * BAND}+`),
    ),
  );
  return h(
    "figure",
    null,
    h("ol", { class: "spread" }, bars),
    quiet(t("How many players brought how many cards home")),
  );
}

/** It tells nothing of the deal. @param {Wire.DailyInfo} info @param {Wire.DailyRun} own */
function textToShare(info, own) {
  const filled = Math.floor(own.home / BAND);
  const streak = info.day === info.today ? t(", streak: {days}", { days: info.streak }) : "";
  return [
    `Crescent Race ${info.day}: ${own.home}/96, ${clock(own.time_ms)}`,
    `${"■".repeat(filled)}${"□".repeat(96 / BAND - filled)} ${placeWords(info)}${streak}`,
    linkTo("/daily"),
  ].join("\n");
}

/** @param {Wire.DailyInfo} info */
export function dailyResult(info) {
  const { own, day, today } = info;
  const minutes = Math.ceil(info.next_ms / 60000);
  const time = t("{hours} h {minutes} min", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
  const figures = own && [
    [t("Cards home"), own.home],
    [t("Place"), own.held ? t("held") : `${own.place} / ${info.players}`],
    ...(day === today ? [[t("Days in a row"), info.streak]] : []),
  ];
  return [
    figures &&
      h(
        "dl",
        { class: "figures" },
        figures.map(([name, value]) => h("div", null, h("dt", null, name), h("dd", null, value))),
      ),
    spreadChart(info),
    day === today && h("p", null, t("The next deal comes in {time}, and the review opens then.", { time })),
    own && h("p", { class: "shared" }, textToShare(info, own)),
    own && row(h(CopyButton, { label: t("Copy for a chat"), link: textToShare(info, own) })),
  ];
}

/** @param {{day: string}} props */
export function AfterDaily({ day }) {
  const { info, problem } = useDaily(day);
  const more = row(linkButton(t("Leaderboard and past days"), `/daily?day=${day}`));
  return panel(dayWords(day), info ? [dailyResult(info), more] : pending(problem));
}
