// The ladder of bots: adding one, and going on to the next after a win.

import { h } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../basics/language.js";
import { remember } from "../basics/storage.js";
import { openDialog } from "../shell/dialogs.js";
import { usualBot } from "../shell/preferences.js";
import { net } from "../shell/state.js";
import { button, select } from "../ui/controls.js";
import { quiet } from "../ui/parts.js";

/** The weakest first. */
function ladder() {
  /** @type {Record<Wire.BotLevel, string>} */
  const labels = {
    beginner: t("Beginner"),
    novice: t("Novice"),
    easy: t("Easy"),
    steady: t("Steady"),
    medium: t("Medium"),
    strong: t("Strong"),
    hard: t("Hard"),
  };
  return /** @type {[Wire.BotLevel, string][]} */ (Object.entries(labels));
}

/** @param {Ask} ask @param {Wire.BotLevel} level */
function addBot(ask, level) {
  remember("bot", level);
  return ask("add_bot", { level });
}

export function openBots() {
  openDialog({
    title: t("Add a bot"),
    content: [
      select(t("Level"), "level", ladder(), usualBot()),
      quiet(t("Each beats the one before it about three times in four.")),
    ],
    submit: (ask, { level }) => addBot(ask, /** @type {Wire.BotLevel} */ (level)),
  });
}

/** After a race in which the player came ahead of the strongest bot. @param {Wire.Room} room */
function nextRung(room) {
  const rungs = ladder();
  const rung = Math.max(...room.players.map((player) => rungs.findIndex(([level]) => level === player.level)));
  const bot = room.players.find(({ level }) => level === rungs[rung]?.[0]);
  const placeOf = (/** @type {string} */ id) => net.result?.standings.find((row) => row.id === id)?.place ?? Number.NaN;
  if (!bot || !rungs[rung + 1] || !(placeOf(net.id) < placeOf(bot.id))) return null;
  const [[, beaten], [next, level]] = rungs.slice(rung);
  return { bot, next, words: { beaten, level } };
}

/** The host may seat the next bot at once. In Race now, it is the one that comes next time.
 * @param {{room: Wire.Room, rematch?: Action}} props */
export function NextBot({ room, rematch }) {
  const found = nextRung(room);
  useEffect(() => {
    if (found && !rematch) remember("bot", found.next);
  }, [found?.next]);
  if (!found) return null;
  const { bot, next, words } = found;
  /** @param {Ask} ask */
  async function climb(ask) {
    await rematch?.(ask);
    await ask("kick", { player: bot.id });
    await addBot(ask, next);
  }
  return [
    h("p", { class: "news" }, t("You beat {beaten}. {level} is the next bot up.", words)),
    room.host === net.id && button(t("Race {level}", words), climb),
  ];
}
