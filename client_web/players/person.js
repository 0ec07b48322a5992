// What can be done about another player. Anybody blocks and reports; a host also mutes and removes, for their room.

import { h } from "preact";
import { t } from "../basics/language.js";
import { challengePlayerButton } from "../modes/challenge.js";
import { openDialog } from "../shell/dialogs.js";
import { tell } from "../shell/notices.js";
import { net } from "../shell/state.js";
import { useLoad } from "../shell/tasks.js";
import { button, field, iconButton } from "../ui/controls.js";
import { isolated, linkButton, playerBehind, quiet, row } from "../ui/parts.js";
import { isBlocked } from "./blocks.js";

/** @param {Wire.Person} person @param {Wire.Chat | undefined} line @param {() => void} then */
function openReport({ id, name }, line, then) {
  /** @type {Submit} */
  async function submit(ask, { reason }) {
    await ask("report", { player: id, reason, ...(line && { room: line.room, line: line.number }) });
    tell(t("The report has gone to the server's operator."));
    then();
  }
  const content = [
    line && h("p", { class: "shared" }, h("bdi", null, line.text)),
    quiet(
      line
        ? t("The operator sees this line, the lines around it, and who reported it.")
        : t("The operator sees this name, and who reported it. To report a chat line, press the name beside it."),
    ),
    field(t("What is wrong? (optional)"), "reason", { maxLength: 200 }),
  ];
  openDialog({ title: t("Report {name}", { name: isolated(name) }), content, submit, confirm: t("Report") });
}

/** @param {{person: Wire.Person, line?: Wire.Chat, then?: () => void, children?: View}} props */
export function BlockAndReport({ person, line, then = () => {}, children }) {
  useLoad((ask) => ask("account"), [net.id]);
  const [blocked, name] = [!isBlocked(person.id), isolated(person.name)];
  /** @param {Ask} ask */
  async function toggle(ask) {
    await ask("block", { player: person.id, blocked });
    tell(blocked ? t("{name} is blocked. You can undo that under Account.", { name }) : "");
    then();
  }
  return [
    row(
      children,
      button(blocked ? t("Block") : t("Unblock"), toggle),
      button(line ? t("Report this line") : t("Report the name"), () => openReport(person, line, then)),
    ),
    quiet(t("A block hides their chat from you, and Race now never pairs you with them or their ghost.")),
  ];
}

/** @param {Wire.Person} person @param {() => void} then */
function askToRemove({ id, name }, then) {
  openDialog({
    title: t("Remove {name} from the room?", { name: isolated(name) }),
    content: playerBehind({ id, name }) && h("p", null, t("They cannot take a seat here again.")),
    submit: (ask) => ask("kick", { player: id }).then(then),
    confirm: t("Remove"),
  });
}

/** @param {Wire.Room} room @param {Wire.Person} person @param {() => void} close */
function hostsTools(room, person, close) {
  const [player, muted] = [person.id, !room.muted.includes(person.id)];
  return row(
    playerBehind(person) === player &&
      button(muted ? t("Mute for everyone") : t("Unmute"), (ask) => ask("mute", { player, muted }).then(close)),
    room.you.removable.includes(player) && button(t("Remove from the room"), () => askToRemove(person, close)),
  );
}

/** @param {string} tournament @param {Wire.Person} person @param {() => void} close */
function organisersTools(tournament, { id: player, name }, close) {
  /** @param {Ask} ask */
  async function mute(ask) {
    await ask("tournament_mute", { tournament, player });
    tell(t("{name} is muted. You can undo that under Organise.", { name: isolated(name) }));
    close();
  }
  return row(button(t("Mute for everyone"), mute));
}

/** @param {Wire.Person} person @param {Wire.Room | null} room @param {Wire.Chat} [line] */
export function openPerson(person, room, line) {
  const id = playerBehind(person);
  const [isOther, isRacing] = [
    id && net.welcome && id !== net.id,
    ["countdown", "racing"].includes(room?.you.stage ?? ""),
  ];
  const then = () => close();
  const content = [
    line && h("p", { class: "shared" }, h("bdi", null, line.text)),
    id && !isRacing && row(linkButton(t("Profile"), `/u/${id}`), isOther && challengePlayerButton(id)),
    isOther && h(BlockAndReport, { person: { id, name: person.name }, line, then }),
    room?.host === net.id && hostsTools(room, person, then),
    line?.tournament &&
      net.tournament?.organisers.some(({ id }) => id === net.id) &&
      organisersTools(net.tournament.tournament, person, then),
  ];
  const close = openDialog({ title: person.name, content });
}

/** Null where there is nothing to do. @param {Wire.Person} person @param {Wire.Room | null} room */
export function personButton(person, room) {
  const id = playerBehind(person);
  if (!net.welcome || id === net.id || !(id || room?.you.removable.includes(person.id))) return null;
  return iconButton("more", t("More about {name}", { ...person }), () => openPerson(person, room), {
    class: "round person",
  });
}
