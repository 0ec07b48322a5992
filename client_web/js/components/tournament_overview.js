// A tournament between its races: standings, matches and the organiser's tools.

import { h } from "../../vendor/preact.js";
import { openDialog } from "../app/dialogs.js";
import { net } from "../app/state.js";
import { t } from "../language.js";
import { button, mainButton } from "./controls.js";
import { invitation } from "./invitation.js";
import { organiserPanel } from "./organiser.js";
import { grid, linkButton, panel, quiet, row } from "./parts.js";
import { Result } from "./result.js";
import { settingsWords } from "./settings.js";
import { arithmetic, bracket, heading, matches, standings } from "./standings.js";

/** @param {Ask} ask @param {Wire.Tournament} event */
async function showTieBreaks(ask, { tournament }) {
  openDialog({ title: t("Tie-breaks"), content: arithmetic(await ask("tournament_report", { tournament })) });
}

/** @param {Ask} ask @param {Wire.Tournament} event */
async function showLog(ask, { tournament }) {
  const { log } = await ask("tournament_report", { tournament });
  const rows = log.map((line) =>
    [new Date(line.when).toLocaleTimeString(), line.by, `${line.act} ${line.detail}`, line.reason].map((text) =>
      h("bdi", null, text),
    ),
  );
  openDialog({ title: t("Log"), content: grid([t("When"), t("Who"), t("Act"), t("Why")], rows) });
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
      row(mainButton(t("Enter the tournament"), (ask) => ask("tournament_join", { tournament }))),
    ];
  const withdraw = () =>
    openDialog({ title: t("Leave the tournament?"), submit: (ask) => ask("tournament_withdraw", { tournament }) });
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
export function overview(event) {
  const { room, result } = net;
  const hasResult = room?.tournament === event.tournament && result && net.seated;
  return [heading(event), hasResult && h(Result, { room, result }), details(event)];
}

/** @param {Wire.Tournament} event */
export function details(event) {
  const [tree, games] = [bracket(event), matches(event)];
  return [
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
            event.round > 0 &&
              event.format !== "knockout" &&
              button(t("Tie-breaks"), (ask) => showTieBreaks(ask, event)),
            button(t("Log"), (ask) => showLog(ask, event)),
            linkButton(t("Projector"), `/p/${event.tournament}`),
          ),
        ),
        games && panel(t("This round"), games),
      ),
      h(
        "div",
        null,
        event.organisers.some((person) => person.id === net.id) && organiserPanel(event),
        event.phase !== "finished" &&
          panel(t("Invite players"), invitation(`/t/${event.tournament}`), settingsWords(event.settings)),
      ),
    ),
    tree && panel(t("Bracket"), tree),
  ];
}
