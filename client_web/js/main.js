// Starts the application.
import { h, render } from "../vendor/preact.js";
import { startAttending } from "./app/attention.js";
import { startCalls } from "./app/calls.js";
import { settle } from "./app/identity.js";
import { startLifeline } from "./app/lifeline.js";
import { applyPreferences } from "./app/preferences.js";
import { onNavigation, startRouter } from "./app/router.js";
import { allowSounds } from "./app/sounds.js";
import { whenNameless } from "./app/tasks.js";
import { askForName } from "./components/name_form.js";
import { loadLanguage } from "./language.js";
import { App } from "./pages/app.js";

applyPreferences();
startRouter();
startLifeline();
startCalls();
allowSounds();
whenNameless(askForName);
onNavigation.add(settle);
settle(); // the socket opens while the catalogue loads
loadLanguage().then(() => {
  startAttending();
  render(h(App, null), /** @type {HTMLElement} */ (document.getElementById("app")));
});
