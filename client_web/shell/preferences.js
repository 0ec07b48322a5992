// How this browser looks and sounds, and what its player chose last.

import { recall } from "../basics/storage.js";
import { FOR_NEWCOMERS, MODES } from "../generated/game.js";

const DARK = matchMedia("(prefers-color-scheme: dark)");

export const wantsSound = () => recall("sound") !== "off";
export const wantsVibration = () => recall("vibration") !== "off";

export function applyPreferences() {
  const theme = recall("theme") ?? "auto";
  const isDark = theme === "auto" ? DARK.matches : theme === "dark";
  Object.assign(document.documentElement.dataset, {
    theme: isDark ? "dark" : "light",
    colours: recall("colours") ?? "2",
  });
}

DARK.addEventListener("change", applyPreferences);

/** The way to play that was chosen last. @returns {Wire.ModeName} */
export const usualMode = () => modeCalled(recall("mode")) ?? FOR_NEWCOMERS;

/** @param {string | null} name */
export const modeCalled = (name) => /** @type {Wire.ModeName[]} */ (Object.keys(MODES)).find((mode) => mode === name);

/** Until they have finished the lesson, or turned it down. */
export const isNewcomer = () => !recall("learned");

/** For a player with no rung on the server's ladder. Earlier releases kept it in the browser. */
export const firstBot = () => /** @type {Wire.BotLevel} */ (recall("bot") ?? "beginner");
