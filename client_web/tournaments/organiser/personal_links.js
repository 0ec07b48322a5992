// Personal links. The server cannot tell one a second time, so this browser keeps those that it was given.

import { h } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../../basics/language.js";
import { keysStarting, recallJson, rememberJson } from "../../basics/storage.js";
import { CopyButton, linkTo, localWarning } from "../../rooms/invitation.js";
import { askFirst } from "../../shell/confirmation.js";
import { openDialog } from "../../shell/dialogs.js";
import { go } from "../../shell/router.js";
import { net } from "../../shell/state.js";
import { useLoad } from "../../shell/tasks.js";
import { button } from "../../ui/controls.js";
import { isolated, linkButton, panel, pending, quiet, row } from "../../ui/parts.js";
import { saveCsv } from "./files.js";
import { qrCode, useQrCodes } from "./qr_codes.js";

const POLL_MS = 5000;

const ownKey = () => `links ${net.id}`;
/** The code of each link, by its tag, since a link outlasts its edition. Earlier releases kept them by tournament.
 * @returns {Record<string, string>} */
const kept = () => Object.assign({}, ...[...keysStarting("links:"), ownKey()].map((key) => recallJson(key)));
/** @param {string} tournament @param {string} code */
const personalLink = (tournament, code) => linkTo(`/t/${tournament}#${code}`);

/** @param {string} name @param {string} link @param {View} more */
const slip = (name, link, more = null) =>
  h(
    "div",
    { class: "slip", key: link },
    qrCode(link),
    h(
      "div",
      null,
      h("h3", null, h("bdi", null, name)),
      more,
      h("p", { class: "link" }, link),
      h(CopyButton, { label: t("Copy the link"), link }),
    ),
  );

/** @param {{name: string, link: string}} props */
function OneLink({ name, link }) {
  const { problem } = useQrCodes([link]);
  return [slip(name, link), localWarning(link), problem && pending(problem)];
}

/** @param {Wire.Invitations} reply */
export function handOut({ tournament, invitations }) {
  const issued = Object.fromEntries(invitations.map(({ tag, code }) => [tag, code]));
  rememberJson(ownKey(), { ...recallJson(ownKey()), ...issued });
  if (invitations.length !== 1) return go(`/t/${tournament}?view=links`);
  const [{ name, code }] = invitations;
  const content = h(OneLink, { name, link: personalLink(tournament, code) });
  openDialog({ title: t("Personal invitation; each works once"), content, lasts: true });
}

/** Asked for again and again, since nothing says when a link is used. @param {string} tournament @param {number} count */
function useUnused(tournament, count) {
  const [turn, setTurn] = useState(0);
  const latest = useRef(/** @type {Wire.Links | undefined} */ (undefined));
  const { value, problem } = useLoad((ask) => ask("tournament_links", { tournament }), [tournament, count, turn]);
  latest.current = value ?? latest.current;
  useEffect(() => {
    if (!value && !problem) return;
    const timer = setTimeout(() => setTurn(turn + 1), POLL_MS);
    return () => clearTimeout(timer);
  }, [value, problem]);
  return { unused: latest.current?.unused, problem };
}

/** @param {string} tournament */
const stillOpen = (tournament) => [
  h("p", null, t("Registration is open, so somebody who is not on the roster can enter too.")),
  row(button(t("Close registration"), (ask) => ask("tournament_configure", { tournament, registration: false }))),
];

/** @param {{event: Wire.Tournament}} props */
export function LinksPage({ event }) {
  const { tournament } = event;
  const codes = kept();
  const { unused, problem } = useUnused(tournament, Object.keys(codes).length);
  const held = (unused ?? []).flatMap(({ name, tag }) =>
    codes[tag] ? [{ name, link: personalLink(tournament, codes[tag]) }] : [],
  );
  /** @param {(tag: string) => unknown} isOne */
  const namesWith = (isOne) => (unused ?? []).flatMap(({ name, tag }) => (isOne(tag) ? isolated(name) : [])).join(", ");
  const [missing, dead] = [namesWith((tag) => tag && !codes[tag]), namesWith((tag) => !tag)];
  const pictures = useQrCodes(held.map(({ link }) => link));
  const again = t("Issue all unused links again");
  const save = () =>
    saveCsv("invitations.csv", [["name", "invitation"], ...held.map(({ name, link }) => [name, link])]);
  const onPaper = h(
    "p",
    { class: "printed" },
    h("bdi", null, event.name),
    h("br", null),
    t("Open this on the device that you will play on. It works once."),
  );
  return h(
    "main",
    { class: "links" },
    h("h1", { class: "unseen" }, t("Personal links")),
    panel(
      [t("Personal links"), " · ", h("bdi", null, event.name)],
      (!unused || problem) && pending(problem),
      unused?.length === 0 && h("p", null, t("There are no unused links.")),
      held.length > 0 && quiet(t("Each works once. This browser keeps them, and lists those not yet used.")),
      event.options.registration && event.phase === "open" && stillOpen(tournament),
      held.length > 0 && localWarning(held[0].link),
      dead && h("p", { role: "status" }, t("These links no longer work: {names}.", { names: dead })),
      missing &&
        h(
          "p",
          { role: "status" },
          t("This browser does not have the links of: {names}. Use the one that issued them, or issue them again.", {
            names: missing,
          }),
        ),
      pictures.problem && pending(pictures.problem),
      row(
        held.length > 0 && [
          button(t("Print"), () => print(), {
            class: "main",
            disabled: !pictures.isComplete && !pictures.problem,
            "aria-busy": !pictures.isComplete && !pictures.problem,
          }),
          button(t("Save as CSV"), save),
        ],
        Boolean(unused?.length) &&
          button(again, (ask) => askFirst(ask, "tournament_invite_unused", { tournament }, again, handOut)),
        linkButton(t("Back to the tournament"), `/t/${tournament}`),
      ),
    ),
    h(
      "div",
      { class: "slips" },
      held.map(({ name, link }) => slip(name, link, onPaper)),
    ),
  );
}
