// The application: the page that the address names, and the dialogs over it.

import { Fragment, h } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { identity } from "../app/identity.js";
import { route } from "../app/router.js";
import { net, onChange } from "../app/state.js";
import { useRedraw } from "../app/tasks.js";
import { button } from "../components/controls.js";
import { dialogViews } from "../components/dialogs.js";
import { framed } from "../components/frame.js";
import { RulesPage } from "../components/how_to_play.js";
import { LearnPage } from "../components/learning.js";
import { apology, pendingPage } from "../components/parts.js";
import { SeasonPage } from "../components/season.js";
import { t } from "../language.js";
import { AccountPage } from "./account.js";
import { DailyPage } from "./daily.js";
import { EntrancePage, InvitePage, LinkPage } from "./entrance.js";
import { HistoryPage } from "./history.js";
import { HomePage } from "./home.js";
import { LeaderboardsPage } from "./leaderboards.js";
import { PracticePage } from "./practice.js";
import { PrivacyPage } from "./privacy.js";
import { ProfilePage } from "./profile.js";
import { ProjectorPage } from "./projector.js";
import { ReplayPage } from "./replay.js";
import { ChallengePage, JoinPage, WatchPage } from "./room.js";
import { PrivateInvitationPage, TournamentPage } from "./tournament.js";

/** Those that need the server. @type {Record<string, (props: {id: string}) => View>} */
const WITH_ID = {
  r: JoinPage,
  w: WatchPage,
  c: ChallengePage,
  t: TournamentPage,
  p: ProjectorPage,
  v: ReplayPage,
  u: ProfilePage,
  s: SeasonPage,
};
/** @type {Record<string, () => View>} */
const WITHOUT_ID = {
  "": HomePage,
  leaderboards: LeaderboardsPage,
  history: HistoryPage,
  rules: RulesPage,
  link: LinkPage,
  learn: LearnPage,
  daily: DailyPage,
  practice: PracticePage,
  account: AccountPage,
  privacy: PrivacyPage,
  invite: InvitePage,
};
/** These read nothing from the server. */
const ALWAYS_OPEN = ["rules", "link", "learn", "privacy"];
/** These differ for a player and a visitor. */
const PERSONAL = ["practice", "account", "invite"];

function page() {
  const { page: name, id, secret } = route();
  const pages = id ? WITH_ID : WITHOUT_ID;
  if (!Object.hasOwn(pages, name)) return framed(apology(t("There is no such page.")));
  if (net.failure && !ALWAYS_OPEN.includes(name))
    return framed(
      apology(
        net.failure.message,
        button(t("Reload"), () => location.reload()),
      ),
    );
  if ((id || PERSONAL.includes(name)) && !identity.isSettled) return framed(pendingPage());
  if (net.server?.private && !net.welcome && ![...ALWAYS_OPEN, "invite"].includes(name))
    return name === "t" && secret ? h(PrivateInvitationPage, { id }) : h(EntrancePage, null);
  return h(pages[name], { key: `${name} ${id}`, id });
}

export function App() {
  const draw = useRedraw();
  useLayoutEffect(() => {
    onChange.add(draw);
  }, []);
  return h(Fragment, null, page(), dialogViews());
}
