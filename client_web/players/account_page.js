// The player's own account: the name, the ways back to it, blocks, and the data.

import { h } from "preact";
import { t } from "../basics/language.js";
import { Refusal } from "../basics/refusal.js";
import { playedGames } from "../modes/practice/played.js";
import { practice } from "../modes/practice/session.js";
import { PushPanel } from "../pushes/panel.js";
import { hasUnsentTries } from "../puzzles/kept_progress.js";
import { openDialog } from "../shell/dialogs.js";
import { framed } from "../shell/frame.js";
import { tell } from "../shell/notices.js";
import { showLinkCode } from "../shell/preferences_dialog.js";
import { net } from "../shell/state.js";
import { useLoad } from "../shell/tasks.js";
import { button, Form, field, mainButton, submitButton } from "../ui/controls.js";
import { download, isolated, joinParts, linkedName, panel, pendingPage, quiet, row } from "../ui/parts.js";
import { identity } from "./identity.js";
import { askToReplaceKey, getKey } from "./recovery_key.js";
import { signInPanels } from "./sign_in.js";

/** @param {string} text */
const line = (text) => h("p", null, text);

/** @param {Wire.Account} account */
function namePanel({ player: { id, name }, shown_as }) {
  /** @type {Submit} */
  async function submit(ask, values) {
    const { player } = await ask("rename", { name: values.name });
    tell(t("You are now {name}.", { name: isolated(player.name) }));
  }
  /** @param {boolean} busy @param {View} problem */
  const content = (busy, problem) => [
    field(t("Your name"), "name", { required: true, defaultValue: name, maxLength: 64 }),
    submitButton(shown_as ? t("Use this name everywhere") : t("Rename"), busy, ""),
    problem,
  ];
  return panel(
    null,
    shown_as &&
      line(
        t(
          "An organiser typed your name, so it shows only in their tournament. Elsewhere you are {name}, until you choose a name for everyone to see.",
          { name: shown_as },
        ),
      ),
    h(Form, { key: name, submit, kind: shown_as ? "" : "inline", content }),
    h("a", { href: `/u/${id}` }, t("Your profile")),
  );
}

/** @param {boolean} hasKey */
const keyPanel = (hasKey) =>
  panel(
    t("Recovery key"),
    line(
      hasKey
        ? t("You have a key. It cannot be shown again, so replace it if it is lost or somebody has seen it.")
        : t("A browser can forget you. A recovery key brings back your name and your results."),
    ),
    row(hasKey ? button(t("Replace the key"), askToReplaceKey) : mainButton(t("Get a recovery key"), getKey)),
  );

function askToSignOthersOut() {
  /** @type {Submit} */
  async function submit(ask, _values, _form, signal) {
    await identity.signOthersOut(ask, signal);
    openDialog({
      title: t("Other devices are signed out"),
      content: line(t("You have no recovery key now. Get a new one, so that you cannot lose your name.")),
      submit: getKey,
      confirm: t("Get a recovery key"),
      dismiss: t("Not now"),
    });
  }
  const content = line(t("Only this browser stays signed in. Your recovery key stops working too."));
  openDialog({ title: t("Sign other devices out"), content, submit, confirm: t("Sign them out") });
}

function signOut() {
  if (!net.online) tell(t("You are signed out here. This browser tells the server as soon as it can reach it."));
  identity.signOut();
}

/** @param {string} player */
const hasUnsent = (player) =>
  practice.isAhead || playedGames(player).length > 0 || net.keeper.races(player).length > 0 || hasUnsentTries(player);

/** @param {Wire.Account} account */
function askToSignOut({ has_key, player }) {
  const name = isolated(player.name);
  const content = has_key
    ? line(t("A recovery key or a one-time code signs you in again."))
    : [
        h(
          "p",
          { class: "problem" },
          t("You have no recovery key. Unless another device is signed in, you will lose {name}.", { name }),
        ),
        row(button(t("Get a recovery key"), (ask) => getKey(ask).then(close))),
      ];
  const close = openDialog({
    title: t("Sign out of this browser"),
    content: [
      content,
      hasUnsent(player.id) &&
        h(
          "p",
          { class: "problem" },
          t("Some of what you played here has not reached the server. Signing out deletes it."),
        ),
    ],
    submit: signOut,
    confirm: t("Sign out"),
  });
}

/** @param {Wire.Account} account */
const devicesPanel = (account) =>
  panel(
    t("Devices"),
    line(
      account.devices > 1
        ? t("Other sign-ins that still work: {number}.", { number: account.devices - 1 })
        : t("Only this browser is signed in."),
    ),
    row(
      button(t("Use this identity elsewhere"), showLinkCode),
      button(t("Sign other devices out"), askToSignOthersOut),
      button(t("Sign out of this browser"), () => askToSignOut(account)),
    ),
  );

/** @param {Wire.Person[]} blocked */
function blockedPanel(blocked) {
  const rows = blocked.map((person) =>
    h(
      "li",
      { key: person.id },
      h("p", null, linkedName(person)),
      button(t("Unblock"), (ask) => ask("block", { player: person.id, blocked: false }), { class: "small" }),
    ),
  );
  return panel(
    t("Blocked players"),
    rows.length
      ? h("ul", { class: "listing" }, rows)
      : quiet(t("Nobody. You can block a player from a chat line, a result or their profile.")),
  );
}

/** @param {Ask} ask */
async function downloadData(ask) {
  download("crescent-race.json", await joinParts((part) => ask("own_data", { part })));
}

/** @param {Wire.Person} player */
function askToDelete({ id, name }) {
  const word = t("delete");
  /** @type {Submit} */
  async function submit(ask, { agreed }) {
    if (agreed.trim().toLowerCase() !== word) throw new Refusal("cancelled", "Type “{word}” to confirm.", { word });
    await ask("erase", { player: id });
    await identity.signOut();
    tell(t("Your account has been deleted."));
  }
  const content = [
    line(
      t(
        "It removes your name, your tokens and key, your runs, your ratings, your chat, your blocks and the reports that you have sent.",
      ),
    ),
    h("p", { class: "problem" }, t("This cannot be undone, and anybody may then take the name.")),
    field(t("Type “{word}” to confirm.", { word }), "agreed", { required: true, autocapitalize: "none" }),
  ];
  openDialog({ title: t("Delete {name}?", { name: isolated(name) }), content, submit, confirm: t("Delete") });
}

/** @param {Wire.Person} player */
const dataPanel = (player) =>
  panel(
    t("Your data"),
    row(
      button(t("Download my data"), downloadData),
      button(t("Delete my account"), () => askToDelete(player), { class: "danger" }),
    ),
  );

/** @param {...View} content */
const page = (...content) => framed(h("main", { class: "narrow" }, h("h1", null, t("Account")), ...content));

export function AccountPage() {
  const { problem } = useLoad(async (ask) => net.welcome && ask("account"), [net.welcome?.token]);
  const { account, welcome } = net;
  if (!welcome)
    return page(
      line(t("This browser is not signed in. If you are new, just play: you are asked for a name when one is needed.")),
      signInPanels(() => {}),
    );
  if (!account) return framed(pendingPage(problem));
  return page(
    namePanel(account),
    keyPanel(account.has_key),
    devicesPanel(account),
    h(PushPanel, null),
    blockedPanel(account.blocked),
    dataPanel(account.player),
  );
}
