// Starts the application.
import { h, render } from "preact";
import { loadLanguage } from "./basics/language.js";
import { resumeWait, startFollowingQueue } from "./modes/quick.js";
import { handOverMutes } from "./players/blocks.js";
import { identity } from "./players/identity.js";
import { askForName } from "./players/name_form.js";
import { App } from "./shell/app.js";
import { startAttending } from "./shell/attention.js";
import { startLifeline } from "./shell/lifeline.js";
import { applyPreferences } from "./shell/preferences.js";
import { startRouter } from "./shell/router.js";
import { startFollowingSeats } from "./shell/seats.js";
import { allowSounds } from "./shell/sounds.js";
import { whenNameless } from "./shell/tasks.js";
import { reloadAfterUpgrade } from "./shell/upgrade.js";
import { startFollowingEntries } from "./tournaments/entries.js";

applyPreferences();
startRouter();
startLifeline();
startFollowingSeats();
startFollowingEntries();
startFollowingQueue();
allowSounds();
whenNameless(askForName);
identity.start(); // the socket opens while the catalogue loads
loadLanguage().then(() => {
  startAttending();
  resumeWait();
  handOverMutes();
  reloadAfterUpgrade();
  render(h(App, null), /** @type {HTMLElement} */ (document.getElementById("app")));
});
