// A room's chat, or a club night's.

import { h } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../basics/language.js";
import { refusedWith } from "../basics/refusal.js";
import { openPerson } from "../players/person.js";
import { route } from "../shell/router.js";
import { net } from "../shell/state.js";
import { attempt, useLoad } from "../shell/tasks.js";
import { reloadHolds } from "../shell/upgrade.js";
import { button, changedValue, submitButton } from "../ui/controls.js";
import { named, quiet } from "../ui/parts.js";

/** What is being typed. It outlasts the screen, which a start or a result replaces. */
const draft = { player: "", room: "", text: "", hasFocus: false };
reloadHolds.add(() => draft.text && [net.room?.room, net.tournament?.tournament].includes(draft.room));

/** If so the keys must stay with the chat when the table comes, or they would be taken for moves. */
export const isTyping = () =>
  draft.text !== "" && (draft.hasFocus || Boolean(document.activeElement?.closest(".chat")));

/** With no room, it is the club night's. @param {{room: Wire.Room | null, takesFocus?: boolean, onKeyDown?: (event: KeyboardEvent) => void}} props */
export function Chat({ room, takesFocus = false, onKeyDown }) {
  const tournament = !room || net.isAtClubNight ? net.tournament?.tournament : undefined;
  const place = tournament ?? room?.room ?? "";
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [unanswered, setUnanswered] = useState(0);
  useLoad(async (ask) => net.welcome && !net.account && ask("account"), [net.id]); // to mark those who are blocked
  /** @param {string} text */
  function write(text) {
    Object.assign(draft, { player: net.id, room: place, text });
    if (input.current) input.current.value = text;
  }
  useLayoutEffect(() => {
    const element = input.current;
    write(draft.room === place && [net.id, ""].includes(draft.player) ? draft.text : "");
    if (takesFocus || (draft.hasFocus && draft.text)) element?.focus({ preventScroll: true });
    return () => {
      draft.hasFocus = document.activeElement === element;
    };
  }, [place]);

  /** The line leaves the field at once, so that the next can be typed. It comes back if it was not sent. @param {Ask} ask */
  async function send(ask) {
    const { text } = draft;
    if (!text.trim()) return;
    write("");
    setUnanswered((count) => count + 1);
    try {
      await ask("chat", { text, tournament });
    } catch (error) {
      write(`${text} ${draft.text}`.trim());
      if (refusedWith(error, "muted")) input.current?.blur(); // or it would keep the keys from the next table
      throw error;
    } finally {
      setUnanswered((count) => count - 1);
    }
  }
  /** @param {Event} event */
  function onSubmit(event) {
    event.preventDefault();
    attempt(send);
  }
  const onInput = (/** @type {Event} */ event) => Object.assign(draft, { text: changedValue(event) });
  const lines = (tournament ? net.eventChat : net.chat).map((line) =>
    h(
      "li",
      { key: line.number },
      line.player.id === net.id
        ? h("b", null, named(line.player))
        : button(named(line.player), () => openPerson(line.player, room, line), { class: "plain" }),
      " ",
      h("bdi", null, line.text),
    ),
  );
  return h(
    "div",
    { class: "chat", onKeyDown },
    h(
      "div",
      { class: "lines", tabindex: 0, role: "log", "aria-label": t("Chat") },
      lines.length ? h("ul", null, lines) : quiet(t("Nothing has been said yet.")),
    ),
    net.welcome &&
      h(
        "form",
        { class: "inline", onSubmit },
        h("input", {
          ref: input,
          name: "text",
          maxLength: 500,
          autocomplete: "off",
          "aria-label": t("Message"),
          onInput,
        }),
        submitButton(t("Send"), unanswered > 0, ""),
      ),
  );
}

/** There is another person in the room, or a host who may invite one. @param {Wire.Room} room */
export const hasChat = ({ settings, host, players }) =>
  settings.max_players > 1 && (host !== null || players.every(({ level }) => !level));

/** @param {Wire.Room | null} room */
const talk = (room) => h("section", { class: "panel talk" }, h("h2", null, t("Chat")), h(Chat, { room }));

/** A club night's own page has its chat already. @param {Wire.Room} room */
export const chatPanel = (room) => hasChat(room) && !(net.isAtClubNight && route().page === "t") && talk(room);

/** @param {Wire.Tournament} event */
export const eventChatPanel = (event) => event.options.drop_in && talk(null);
