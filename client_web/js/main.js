// Starts the application.
import { h, render } from "preact";
import { startAttending } from "./app/attention.js";
import { handOverMutes } from "./app/blocks.js";
import { startFollowingEntries } from "./app/entries.js";
import { identity } from "./app/identity.js";
import { startLifeline } from "./app/lifeline.js";
import { applyPreferences } from "./app/preferences.js";
import { resumeWait, startFollowingQueue } from "./app/quick.js";
import { startRouter } from "./app/router.js";
import { startFollowingSeats } from "./app/seats.js";
import { allowSounds } from "./app/sounds.js";
import { whenNameless } from "./app/tasks.js";
import { reloadAfterUpgrade } from "./app/upgrade.js";
import { askForName } from "./components/name_form.js";
import { loadLanguage } from "./language.js";
import { App } from "./pages/app.js";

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
