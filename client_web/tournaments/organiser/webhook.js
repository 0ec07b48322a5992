// A tournament's webhook. The server never gives its URL back, so the field is always empty.

import { h } from "preact";
import { t } from "../../basics/language.js";
import { linkTo, localWarning } from "../../rooms/invitation.js";
import { openDialog } from "../../shell/dialogs.js";
import { net } from "../../shell/state.js";
import { useEveryChange } from "../../shell/tasks.js";
import { button, field } from "../../ui/controls.js";
import { quiet, row } from "../../ui/parts.js";

/** A server that posts nowhere offers neither pushes nor webhooks. @param {boolean} [required] */
export const webhookInput = (required = false) =>
  net.server?.pushes && [
    field(t("Discord or Slack webhook URL"), "webhook", { type: "url", required, spellcheck: false }),
    quiet(t("The invitation, each round's podium and the final table are posted there.")),
  ];

/** A dialog's content is made once, so this follows the tournament by itself. @param {{tournament: string}} props */
function Current({ tournament }) {
  useEveryChange();
  const webhook = net.tournament?.you.webhook;
  if (!webhook) return null;
  return [
    h("p", { role: "status" }, webhook.text),
    row(
      webhook.state !== "stopped" && button(t("Send a test"), (ask) => ask("tournament_webhook_test", { tournament })),
      button(t("Remove the webhook"), (ask) => ask("tournament_configure", { tournament, webhook: null })),
    ),
  ];
}

/** @param {string} tournament */
function openWebhook(tournament) {
  /** @type {Submit} */
  async function submit(ask, { webhook }) {
    await ask("tournament_configure", { tournament, webhook });
    openWebhook(tournament); // now with the test
  }
  const content = [h(Current, { tournament }), webhookInput(true), localWarning(linkTo("/"))];
  openDialog({ title: t("Posts to a chat"), content, submit, confirm: t("Save"), dismiss: t("Close"), lasts: true });
}

/** @param {Wire.Tournament} event */
export const webhookButton = ({ tournament, next_edition, you }) =>
  !next_edition && (net.server?.pushes || you.webhook) && button(t("Posts to a chat"), () => openWebhook(tournament));
