// Never run. `npm run check` fails if one of these mistakes stops being an error.
import { net } from "../../../client_web/shell/state.js";

const room = await net.request("join", { room: "A" });
// @ts-expect-error: a reply has only its own fields
room.standings;
// @ts-expect-error: and they have types
room.player_count.toUpperCase();
// @ts-expect-error: a phase has no label
({ lobby: 1, countdown: 2, running: 3 })[room.phase];
// @ts-expect-error: there is no such phase
room.phase === "runing";
// @ts-expect-error: it may be null
room.host.toUpperCase();
// @ts-expect-error: a reply has only the rules that exist
room.settings.rules.jokers;
// @ts-expect-error: a position has a shape
(await net.request("record", { race: "A", player: "B" })).start.cards;
// @ts-expect-error: there is no such request
net.request("dance");
// @ts-expect-error: a required field is missing
net.request("join");
// @ts-expect-error: a field is misspelt
net.request("start", { forse: true });
// @ts-expect-error: a field has the wrong type
net.request("create", { settings: { time_limit: "60" } });
// @ts-expect-error: there is no such choice
net.request("add_bot", { level: "expert" });
// @ts-expect-error: this request has no fields
net.request("rooms", { all: true });
// @ts-expect-error: a rule is misspelt
net.request("create", { settings: { rules: { wrapp: true } } });
// @ts-expect-error: the connection numbers requests itself
net.request("start", { ref: "1" });
