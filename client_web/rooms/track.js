// The racers on one track, above the table.

import { h } from "preact";
import { t } from "../basics/language.js";
import { inOrder, isGhost, leaderOf, neighbours } from "../game/places.js";
import { classes } from "../ui/parts.js";
import { runTags } from "./players.js";

const [NAMED_ON_A_PHONE, NAMED] = [4, 6];

/** Those who matter most come first. @param {Wire.Room} room @param {Wire.Player} me */
function worthNaming(room, me) {
  const [order, { ahead, behind }] = [inOrder(room.players), neighbours(room, me)];
  const wanted = [me, order[0], ahead, behind, ...(room.you.near ? [] : order)].filter((racer) => racer !== null);
  return wanted.filter(({ id }, index) => wanted.findIndex((racer) => racer.id === id) === index).slice(0, NAMED);
}

/** @param {number} gap @param {boolean} isBrief */
function gapWords(gap, isBrief) {
  if (!gap) return t("level");
  if (isBrief) return gap > 0 ? `+${gap}` : `−${-gap}`;
  return gap > 0 ? t("{cards} ahead", { cards: gap }) : t("{cards} behind", { cards: -gap });
}

/** A ghost's are not recorded. @param {Wire.Player} rival @param {boolean} isBrief */
function reshufflesLeft(rival, isBrief) {
  if (isGhost(rival) || rival.state !== "playing") return null;
  const words = t("Reshuffles left: {count}", { count: rival.reshuffles });
  return isBrief
    ? h("span", { role: "img", "aria-label": words, title: words }, `↻${rival.reshuffles}`)
    : h("span", { class: "reshuffles" }, t("{count} reshuffles", { count: rival.reshuffles }));
}

/** The gap is to the leader, or from the leader to the next. @param {Wire.Room} room @param {Wire.Player} me */
export function track(room, me) {
  const racers = worthNaming(room, me);
  const [rival] = inOrder(racers.slice(1));
  if (!rival) return null;
  const [gap, leader, isCrowd] = [me.best - rival.best, leaderOf(racers), racers.length > 2];
  /** @param {Wire.Player} racer */
  const kind = (racer) =>
    classes(racer === me && "own", racer === leader && "leads", racers.indexOf(racer) >= NAMED_ON_A_PHONE && "extra");
  /** @param {Wire.Player} racer */
  const label = (racer) =>
    h(
      "li",
      { key: racer.id, class: kind(racer) },
      h("b", null, racer.best),
      h("bdi", null, racer === me ? t("You") : racer.name),
      h(
        "span",
        { class: "tags" },
        racer === me ? h("span", { class: "gap" }, gapWords(gap, isCrowd)) : reshufflesLeft(racer, isCrowd),
        racer !== me && racer.best < room.settings.target && runTags(room, racer),
      ),
    );
  // Two keep their sides, so that the eye knows where to look. More stand as they do on the track.
  const labels = (isCrowd ? inOrder(racers).reverse() : racers).map(label);
  const stretch = { "--at": Math.min(me.best, rival.best), "--gap": Math.abs(gap) };
  return h(
    "div",
    { class: classes("track", gap > 0 && "ahead", gap < 0 && "behind") },
    h("ul", { class: "racers" }, labels),
    h(
      "div",
      { class: "rail", "aria-hidden": "true", style: { "--target": room.settings.target } },
      h("span", { style: stretch }),
      racers.map((racer) => h("i", { key: racer.id, class: kind(racer), style: { "--at": racer.best } })),
    ),
  );
}
