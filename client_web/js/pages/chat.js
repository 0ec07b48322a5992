// A room's chat.
import { t } from "../language.js";
import { h, net } from "../ui/app.js";
import { button, form, named, row } from "../ui/parts.js";
import { openPerson } from "./players.js";

/** @param {Wire.Room} room */
export function chatBox(room) {
  /** @param {FormValues} values @param {HTMLFormElement} element */
  async function send({ text }, element) {
    await net.request("chat", { text });
    element.reset();
  }
  const lines = net.chat.map(({ number, player, text }) =>
    h(
      "li",
      { key: number },
      button(named(player), () => openPerson(room, player), { class: "plain", disabled: player.id === net.id }),
      " ",
      h("bdi", null, text),
    ),
  );
  return h(
    "div",
    { class: "chat" },
    h("div", { class: "lines" }, h("ul", { "aria-live": "polite" }, lines)),
    form(
      send,
      {},
      row(
        h("input", { name: "text", required: true, maxLength: 500, autocomplete: "off", "aria-label": t("Message") }),
        h("button", null, t("Send")),
      ),
    ),
  );
}
