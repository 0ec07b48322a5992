// A tournament around its races: the reader's part in it, the standings, the matches and the organiser's tools.

import { h } from "preact";
import { t } from "../basics/language.js";
import { keyOffer } from "../players/recovery_key.js";
import { pushOffer } from "../pushes/offer.js";
import { Result } from "../results/result.js";
import { copyForChat, shareRow } from "../results/sharing.js";
import { eventChatPanel } from "../rooms/chat.js";
import { invitation } from "../rooms/invitation.js";
import { settingsWords } from "../rooms/settings.js";
import { askFirst } from "../shell/confirmation.js";
import { openDialog } from "../shell/dialogs.js";
import { net } from "../shell/state.js";
import { button, mainButton } from "../ui/controls.js";
import { isolated, linkButton, panel, quiet, row } from "../ui/parts.js";
import { overlayButton } from "../watching/overlay.js";
import { bracket } from "./bracket.js";
import { calendarButton, leagueScores } from "./league.js";
import { exported, openExport } from "./organiser/files.js";
import { showLog } from "./organiser/log.js";
import { openOrganiserTools, organiserTools, organises } from "./organiser/panel.js";
import { OwnLastMatch, PastRounds } from "./past_rounds.js";
import { Season } from "./season.js";
import { arithmetic, heading, matches, standings } from "./standings.js";

/** @param {Ask} ask @param {Wire.Tournament} event */
async function showTieBreaks(ask, { tournament }) {
  openDialog({ title: t("Tie-breaks"), content: arithmetic(await ask("tournament_report", { tournament })) });
}

/** @param {Wire.Tournament} event */
function withdrawalWords({ options, round, invited }) {
  if (invited.some(({ id }) => id === net.id))
    return t("You are no longer invited or told of it, until you join again.");
  if (options.repeat && !round) return t("You do not play this time, and stay a member.");
  if (options.drop_in) return t("You keep your points, and can join again whenever you like.");
  return t("You are not paired again, and only the organiser can take you back once it has begun.");
}

/** @param {Wire.Tournament} event */
function askToWithdraw(event) {
  const [{ tournament }, words] = [event, withdrawalWords(event)];
  openDialog({
    title: t("Leave the tournament?"),
    content: h("p", null, words),
    submit: (ask) => ask("tournament_withdraw", { tournament }),
    confirm: t("Withdraw"),
    until: () => net.tournament && withdrawalWords(net.tournament) !== words,
  });
}

/** The heading, and what the reader is told and may do. @param {Wire.Tournament} event */
export function opening(event) {
  const { tournament, you, next_edition, champions } = event;
  const names = event.standings.filter(({ id }) => champions.includes(id)).map(({ name }) => isolated(name));
  const crown =
    names.length > 0 && !champions.includes(net.id) && t("First place: {names}.", { names: names.join(", ") });
  const sentences = [...you.notices, crown].filter(Boolean).map((text) => h("p", { role: "status" }, text));
  const enter = event.options.drop_in && event.round > 0 ? t("Join in now") : t("Enter the tournament");
  const ways = [
    you.may_join && mainButton(enter, (ask) => askFirst(ask, "tournament_join", { tournament }, enter)),
    next_edition && linkButton(t("To the next edition"), `/t/${next_edition}`, "main"),
    organises(event) && you.to_play && button(t("Organise"), openOrganiserTools),
    you.may_withdraw && pushOffer(t("Notify me of my rounds")),
    calendarButton(event),
  ].filter(Boolean);
  const part = h("section", { class: "panel own-part" }, sentences, ways.length > 0 && row(ways));
  const recalls = event.options.window && event.rounds_over > 0 && (you.to_play || event.round === event.rounds_over);
  return [heading(event), sentences.length + ways.length > 0 && part, recalls && h(OwnLastMatch, { event })];
}

/** A race's result is shown only while that race is the player's latest. @param {Wire.Tournament} event */
export function overview(event) {
  const { room, result } = net;
  const hasResult = room && room.room === event.room && result && net.seated;
  const race = hasResult && h(Result, { room, result });
  const standingsFirst = event.phase === "finished" || organises(event) || event.options.window;
  const hasPlayed = event.standings.some(({ id, rounds }) => id === net.id && rounds.some((points) => points !== null));
  // An organiser may never race, and would lose the tournament with the name.
  const offer = (hasResult || hasPlayed || organises(event)) && keyOffer();
  return [opening(event), offer, !standingsFirst && race, details(event), standingsFirst && race];
}

/** @param {Wire.Tournament} event */
export function details(event) {
  const [tree, games, { tournament }] = [bracket(event), matches(event), event];
  const hasBegun = event.round > 0;
  const table = panel(
    t("Standings"),
    standings(event),
    row(
      hasBegun && event.format !== "knockout" && button(t("Tie-breaks"), (ask) => showTieBreaks(ask, event)),
      button(t("Log"), (ask) => showLog(ask, tournament)),
      hasBegun && button(t("Export"), () => openExport(tournament)),
      copyForChat(tournament),
      linkButton(t("Projector"), `/p/${tournament}`),
      overlayButton(tournament),
      event.you.may_withdraw && button(t("Withdraw"), () => askToWithdraw(event)),
    ),
    hasBegun &&
      shareRow({
        link: `/t/${tournament}`,
        embed: `/t/${tournament}`,
        markdown: (ask) => exported(ask, { tournament, format: "markdown" }),
      }),
    quiet(t("Organisers: {names}", { names: event.organisers.map(({ name }) => isolated(name)).join(", ") })),
  );
  const tools = organises(event) && panel(t("Organise"), organiserTools(event));
  const others = [
    eventChatPanel(event),
    leagueScores(event),
    event.round > event.rounds_over && games && panel(t("This round"), games),
    event.rounds_over > 0 && h(PastRounds, { event }),
    event.phase !== "finished" &&
      panel(
        t("Invite players"),
        invitation(`/t/${event.lasting ?? tournament}`),
        event.lasting && quiet(t("This link always leads to the next edition.")),
        settingsWords(event.settings),
      ),
  ];
  const columns = tools ? [[tools, others], table] : [table, others];
  return [
    h(
      "div",
      { class: "columns" },
      columns.map((column) => h("div", null, column)),
    ),
    tree && panel(t("Bracket"), tree),
    (event.editions.length > 0 || event.next_edition || event.lasting) && h(Season, { event }),
  ];
}
