// A move, for a sentence.
import { isPile, label, topOf } from "../game/rules.js";
import { t } from "../language.js";

/** @param {Game} game @param {string} move */
export function moveWords(game, move) {
  const [source, target] = move.split(">");
  if (!target) return t("a reshuffle");
  const [card, onto] = [source, target].map((place) => label(topOf(game, place) ?? "??"));
  if (!isPile(target)) return t("{card} home onto {onto}", { card, onto });
  return isPile(source) ? t("{card} onto {onto}", { card, onto }) : t("{card} back onto {onto}", { card, onto });
}
