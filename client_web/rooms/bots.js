// The ladder of bots. The server keeps the player's rung.

import { t } from "../basics/language.js";
import { openDialog } from "../shell/dialogs.js";
import { firstBot } from "../shell/preferences.js";
import { net } from "../shell/state.js";
import { select } from "../ui/controls.js";
import { quiet } from "../ui/parts.js";

/** The weakest first. @returns {Record<Wire.BotLevel, string>} */
const ladder = () => ({
  beginner: t("Beginner"),
  novice: t("Novice"),
  easy: t("Easy"),
  steady: t("Steady"),
  medium: t("Medium"),
  strong: t("Strong"),
  hard: t("Hard"),
});

/** @param {Wire.BotLevel | null} level */
export const levelName = (level) => (level ? ladder()[level] : "");

/** Null only if the server has just said so, since a level that is sent replaces the one that it has. @param {Ask} ask */
export const ownRung = async (ask) => net.overview?.bot_level ?? (await ask("overview")).bot_level;

/** @param {Ask} ask */
export async function openBots(ask) {
  openDialog({
    title: t("Add a bot"),
    content: [
      select(t("Level"), "level", Object.entries(ladder()), (await ownRung(ask)) ?? firstBot()),
      quiet(t("Each beats the one before it about three times in four.")),
    ],
    submit: (again, { level }) => again("add_bot", { level: /** @type {Wire.BotLevel} */ (level) }),
  });
}
