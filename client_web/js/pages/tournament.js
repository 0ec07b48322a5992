// A tournament: its players are carried from round to round. Also the projector's view.

import { t } from "../language.js";
import { attempt, h, net, show, ui } from "../ui/app.js";
import { trouble } from "../ui/frame.js";
import { invitation } from "../ui/invitation.js";
import { apology, button, grid, linkButton, mainButton, openDialog, panel, quiet, row } from "../ui/parts.js";
import { settingsWords } from "../ui/settings.js";
import { organiserPanel } from "./organiser.js";
import { progressBars } from "./players.js";
import { outcome, roomView } from "./room.js";
import { arithmetic, bracket, heading, matches, standings } from "./standings.js";

/** Each time `pick` names another open room, enter it.
 * @param {(event: Wire.Tournament) => string | null | undefined} pick @param {(room: string) => Promise<unknown>} enter */
function followRounds(pick, enter) {
  let done = "";
  function check() {
    const room = net.tournament && pick(net.tournament);
    const isOpen = net.tournament?.matches.some((match) => match.room === room && !match.finished);
    if (!room || room === done || !isOpen || net.unseated === "replaced") return;
    done = room;
    attempt(() => enter(room));
  }
  net.listeners.add(check);
  check();
}

/** @param {Wire.Tournament} event */
async function showTieBreaks({ tournament }) {
  openDialog(t("Tie-breaks"), arithmetic(await net.request("tournament_report", { tournament })));
}

/** @param {Wire.Tournament} event */
async function showLog({ tournament }) {
  const { log } = await net.request("tournament_report", { tournament });
  const rows = log.map((line) =>
    [new Date(line.when).toLocaleTimeString(), line.by, `${line.act} ${line.detail}`, line.reason].map((text) =>
      h("bdi", null, text),
    ),
  );
  openDialog(t("Log"), grid([t("When"), t("Who"), t("Act"), t("Why")], rows));
}

/** @param {Wire.Tournament} event */
function ownPart(event) {
  const { tournament } = event;
  const own = event.standings.find((row) => row.id === net.id);
  const applied = event.applicants.some((person) => person.id === net.id);
  const bye = event.matches.some((match) => match.round === event.round && !match.room && match.players[0] === net.id);
  if (event.phase === "finished") return null;
  if (applied) return quiet(t("Registration is closed. The organiser has been asked to admit you."));
  if (!own || own.status === "resting")
    return [
      own && quiet(t("You missed two rounds. Join again to be paired.")),
      row(mainButton(t("Enter the tournament"), () => net.request("tournament_join", { tournament }))),
    ];
  const withdraw = () =>
    openDialog(t("Leave the tournament?"), null, () => net.request("tournament_withdraw", { tournament }));
  return (
    own.status === "active" &&
    row(
      quiet(
        bye ? t("You have a bye this round.") : t("You are in. Keep this page open: each round starts here by itself."),
      ),
      button(t("Withdraw"), withdraw),
    )
  );
}

/** @param {Wire.Tournament} event */
function overview(event) {
  const [tree, games] = [bracket(event), matches(event)];
  return h(
    "main",
    null,
    heading(event),
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        null,
        panel(
          t("Standings"),
          ownPart(event),
          standings(event),
          row(
            event.round > 0 && event.format !== "knockout" && button(t("Tie-breaks"), () => showTieBreaks(event)),
            button(t("Log"), () => showLog(event)),
            linkButton(t("Projector"), `/p/${event.tournament}`),
          ),
        ),
        net.room && net.result && outcome(net.room, net.result),
      ),
      h(
        "div",
        null,
        event.organisers.some((person) => person.id === net.id) && organiserPanel(event),
        games && panel(t("This round"), games),
        event.phase !== "finished" &&
          panel(t("Invite players"), invitation(`/t/${event.tournament}`), settingsWords(event.settings)),
      ),
    ),
    tree && panel(t("Bracket"), tree),
  );
}

const gone = () => apology(t("There is no tournament with that code."));

/** @param {string} code */
export async function tournamentPage(code) {
  await net.request("tournament_watch", { tournament: code });
  followRounds(
    (event) => event.room,
    async (room) => {
      await net.request("join", { room });
      await net.request("ready", { ready: true });
    },
  );
  show(() => {
    const { tournament: event, room } = net;
    const inGame = room && (net.unseated === "replaced" || (!net.result && !net.unseated));
    if (!event) return gone();
    return room && inGame ? roomView(room, heading(event)) : overview(event);
  });
}

/** @param {string} code */
export async function projectorPage(code) {
  await net.request("tournament_watch", { tournament: code });
  /** When everyone is in one room, its progress is shown live. @param {Wire.Tournament} event */
  function onlyRoom(event) {
    const open = event.matches.filter((match) => !match.finished);
    return open.length === 1 ? open[0].room : null;
  }
  followRounds(onlyRoom, (room) => net.request("watch", { room }));
  show(() => {
    const { tournament: event, room } = net;
    if (!event) return gone();
    ui.noticeShown = true;
    const [tree, live] = [bracket(event), room?.phase === "running" && progressBars(room, () => true, 12)];
    const beside =
      event.phase === "open" ? invitation(`/t/${event.tournament}`) : [tree, live || (!tree && matches(event))];
    return h(
      "main",
      { class: "projector" },
      heading(event),
      trouble() && h("p", { class: "problem" }, trouble()),
      h(
        "div",
        { class: "columns" },
        panel(null, standings(event)),
        (tree || event.phase !== "finished") && panel(null, beside),
      ),
    );
  });
}
