// How this browser looks and sounds.
import { recall } from "../storage.js";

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
