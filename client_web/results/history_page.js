// The player's own figures and past races.

import { h } from "preact";
import { useState } from "preact/hooks";
import { t } from "../basics/language.js";
import { identity } from "../players/identity.js";
import { keyOffer } from "../players/recovery_key.js";
import { framed } from "../shell/frame.js";
import { net } from "../shell/state.js";
import { offerName, useLoad } from "../shell/tasks.js";
import { button } from "../ui/controls.js";
import { linkButton, panel, pending, quiet, row } from "../ui/parts.js";
import { raceList, statsFigures } from "./past_races.js";

const PAGE = 30;

/** @param {{first: Wire.PastRace[]}} props */
function Races({ first }) {
  const [{ races, hasMore }, setLoaded] = useState({ races: first, hasMore: first.length === PAGE });
  /** A race that has ended meanwhile pushes a row of this page onto the next. @param {Ask} ask */
  async function loadMore(ask) {
    const reply = await ask("history", { limit: PAGE, offset: races.length });
    const fresh = reply.races.filter(({ race }) => !races.some((known) => known.race === race));
    setLoaded({ races: [...races, ...fresh], hasMore: reply.races.length === PAGE });
  }
  if (!races.length) return quiet(t("You have not finished a race yet."));
  return [raceList(races), hasMore && button(t("More"), loadMore)];
}

export function HistoryPage() {
  const isKnown = identity.isSettled && net.welcome !== null;
  const { value, problem } = useLoad(
    async (ask) => (isKnown ? Promise.all([ask("stats"), ask("history", { limit: PAGE })]) : null),
    [isKnown, net.id],
  );
  const stranger =
    identity.isSettled &&
    !isKnown &&
    panel(
      null,
      quiet(t("You have not finished a race yet.")),
      row(button(t("Choose a name"), offerName), linkButton(t("Sign in"), "/link")),
    );
  const own = value && [
    value[1].races.length > 0 && keyOffer(),
    panel(t("Statistics"), statsFigures(value[0]), row(linkButton(t("Your profile"), `/u/${net.id}`))),
    panel(t("Your past races"), h(Races, { first: value[1].races })),
  ];
  return framed(h("main", { class: "reading" }, h("h1", null, t("History")), stranger || own || pending(problem)));
}
