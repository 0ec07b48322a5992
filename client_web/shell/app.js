// The application: the page that the address names, and the dialogs over it.

import { Fragment, h } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../basics/language.js";
import { HomePage } from "../home/page.js";
import { DailyPage } from "../modes/daily_page.js";
import { PracticePage } from "../modes/practice/page.js";
import { practice } from "../modes/practice/session.js";
import { AccountPage } from "../players/account_page.js";
import { EntrancePage, InvitePage, LinkPage } from "../players/entrance_page.js";
import { identity } from "../players/identity.js";
import { PrivacyPage } from "../players/privacy_page.js";
import { PuzzlePage } from "../puzzles/page.js";
import { HistoryPage } from "../results/history_page.js";
import { LeaderboardsPage } from "../results/leaderboards_page.js";
import { ProfilePage } from "../results/profile_page.js";
import { ChallengePage, JoinPage, WatchPage } from "../rooms/page.js";
import { RulesPage } from "../study/how_to_play.js";
import { LearnPage } from "../study/lesson.js";
import { ReplayPage } from "../study/replay_page.js";
import { PrivateInvitationPage, TournamentPage } from "../tournaments/page.js";
import { ProjectorPage } from "../tournaments/projector/page.js";
import { SeasonPage } from "../tournaments/season.js";
import { button } from "../ui/controls.js";
import { dialogViews } from "../ui/dialog.js";
import { apology, pendingPage } from "../ui/parts.js";
import { OverlayPage } from "../watching/overlay.js";
import { keepFocus } from "./focus.js";
import { framed } from "./frame.js";
import { route } from "./router.js";
import { net } from "./state.js";
import { useEveryChange } from "./tasks.js";

/** @type {Record<string, (props: {id: string}) => View>} */
const WITH_ID = {
  r: JoinPage,
  w: WatchPage,
  c: ChallengePage,
  t: TournamentPage,
  p: ProjectorPage,
  o: OverlayPage,
  v: ReplayPage,
  u: ProfilePage,
  s: SeasonPage,
  puzzle: PuzzlePage,
};
/** @type {Record<string, (props: {id: string}) => View>} */
const WITHOUT_ID = {
  "": HomePage,
  leaderboards: LeaderboardsPage,
  history: HistoryPage,
  rules: RulesPage,
  link: LinkPage,
  learn: LearnPage,
  puzzle: PuzzlePage,
  daily: DailyPage,
  practice: PracticePage,
  account: AccountPage,
  privacy: PrivacyPage,
  invite: InvitePage,
};
/** These work without the server, or must never be framed. */
const ALWAYS_OPEN = ["rules", "link", "learn", "puzzle", "privacy", "o"];
/** These differ for a player and a visitor. */
const PERSONAL = ["account", "invite"];

function page() {
  const { page: name, id, secret } = route();
  const pages = id ? WITH_ID : WITHOUT_ID;
  if (!Object.hasOwn(pages, name)) return framed(apology(t("There is no such page.")));
  const view = h(pages[name], { key: `${name} ${id}`, id });
  const needsSignIn = net.server?.private && !net.welcome;
  if (name === "o" && needsSignIn && identity.isSettled) return h(EntrancePage, null);
  if (ALWAYS_OPEN.includes(name) || (name === "practice" && (practice.isHere || practice.ended))) return view;
  if (net.failure)
    return framed(
      apology(
        net.failure.message,
        button(t("Reload"), () => location.reload()),
      ),
    );
  const isKeptRace = !net.isStarted && net.game && ["r", "t"].includes(name);
  if ((id || PERSONAL.includes(name)) && !identity.isSettled && !isKeptRace) return framed(pendingPage());
  if (needsSignIn && name !== "invite")
    return name === "t" && secret ? h(PrivateInvitationPage, { id }) : h(EntrancePage, null);
  return view;
}

export function App() {
  useEveryChange();
  useEffect(keepFocus);
  return h(Fragment, null, page(), dialogViews());
}
