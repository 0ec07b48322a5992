// Who the player is: a saved token, a personal invitation, a one-time code, or a new name.

import { t } from "../language.js";
import { randomText } from "../net/connection.js";
import { refusedWith, ServerError } from "../refusal.js";
import { recall, remember } from "../storage.js";
import { h, net, show } from "../ui/app.js";
import { field, form, panel, quiet } from "../ui/parts.js";

/** Saved before the hello, so that a lost welcome does not cost the name. */
function nonce() {
  const saved = recall("nonce") ?? randomText();
  remember("nonce", saved);
  return saved;
}

/** @param {string} key where the token is kept @param {import("../net/connection.js").Identity} identity */
async function signInAs(key, identity) {
  const { token } = await net.signIn({ nonce: nonce(), ...identity });
  remember(key, token);
}

/** False if there is no token there, or the server does not know it. @param {string} key */
async function trySaved(key) {
  try {
    if (recall(key)) await signInAs(key, { token: recall(key) });
  } catch (error) {
    if (!refusedWith(error, "bad_token")) throw error;
  }
  return net.online;
}

/** @param {string | null} tournament the code of the one that the page is about */
export async function signIn(tournament) {
  const personal = tournament && location.hash.slice(1);
  if (personal) {
    history.replaceState(null, "", location.pathname);
    if (!(await trySaved(`invitation ${personal}`))) await signInAs(`invitation ${personal}`, { code: personal });
    return remember(`entry ${tournament}`, net.welcome?.token ?? "");
  }
  // An organiser who tried a player's link in this browser is still the organiser.
  if (tournament && !recall(`organises ${tournament}`) && (await trySaved(`entry ${tournament}`))) return;
  if (!(await trySaved("token"))) await askForName();
}

/** For a browser that already has an identity, and is to take another. */
export async function linkPage() {
  await askForName(true);
  location.replace("/");
}

/** @returns {Promise<void>} */
function askForName(codeFirst = false) {
  return new Promise((resolve) => {
    let busy = false;
    /** @param {FormValues} identity @param {HTMLFormElement} element */
    async function submit(identity, element) {
      if (busy) return;
      busy = true;
      try {
        resolve(await signInAs("token", identity));
      } catch (error) {
        if (error instanceof ServerError && error.suggestion)
          Object.assign(element.elements[0], { value: error.suggestion });
        throw error;
      } finally {
        busy = false;
      }
    }
    show(() =>
      h(
        "main",
        { class: "narrow" },
        panel(
          t("Welcome"),
          quiet(t("One deal. Everyone plays it. Most cards home wins.")),
          form(
            submit,
            {},
            field(t("Your name"), "name", { required: true, autofocus: true }),
            h("button", { class: "main" }, t("Continue")),
          ),
          h(
            "details",
            { open: codeFirst || undefined },
            h("summary", null, t("I have a one-time code")),
            form(submit, {}, field(t("Code"), "code", { required: true }), h("button", null, t("Use the code"))),
          ),
        ),
      ),
    );
  });
}
