// Made from the Python models by `python -m crescent_shared.protocol.generate`. Do not edit.
export const PROTOCOL = 1;
export const REVISION = 2;

/** @type {Record<keyof Wire.Requests, {replies: string[], repeatable: boolean, takesSeat: boolean, forVisitors: boolean}>} */
export const REQUESTS = {
  "hello": {"replies":["welcome"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "visit": {"replies":["visit"],"repeatable":true,"takesSeat":false,"forVisitors":true},
  "ping": {"replies":["pong"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "link": {"replies":["link"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "create": {"replies":["room"],"repeatable":false,"takesSeat":true,"forVisitors":false},
  "join": {"replies":["room"],"repeatable":true,"takesSeat":true,"forVisitors":false},
  "watch": {"replies":["room"],"repeatable":true,"takesSeat":false,"forVisitors":true},
  "ready": {"replies":["room"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "start": {"replies":["room"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "move": {"replies":["ack","refused"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "stop": {"replies":["room"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "end": {"replies":["room"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "leave": {"replies":["left"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "rematch": {"replies":["room"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "configure": {"replies":["room"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "kick": {"replies":["room"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "add_bot": {"replies":["room"],"repeatable":false,"takesSeat":false,"forVisitors":false},
  "chat": {"replies":["chat"],"repeatable":false,"takesSeat":false,"forVisitors":false},
  "mute": {"replies":["room"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "peek": {"replies":["peek"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "peek_stop": {"replies":["room"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "own_run": {"replies":["own_run"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "rooms": {"replies":["rooms"],"repeatable":true,"takesSeat":false,"forVisitors":true},
  "seats": {"replies":["seats"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "overview": {"replies":["overview"],"repeatable":true,"takesSeat":false,"forVisitors":true},
  "quick": {"replies":["queued"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "quick_cancel": {"replies":["queued"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "daily_info": {"replies":["daily_info"],"repeatable":true,"takesSeat":false,"forVisitors":true},
  "daily": {"replies":["room"],"repeatable":true,"takesSeat":true,"forVisitors":false},
  "practice": {"replies":["room"],"repeatable":true,"takesSeat":true,"forVisitors":false},
  "practice_again": {"replies":["room"],"repeatable":true,"takesSeat":true,"forVisitors":false},
  "hint": {"replies":["hint"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "review": {"replies":["review"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "challenge": {"replies":["challenge"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "challenge_info": {"replies":["challenge_info"],"repeatable":true,"takesSeat":false,"forVisitors":true},
  "accept": {"replies":["room"],"repeatable":true,"takesSeat":true,"forVisitors":false},
  "challenge_back": {"replies":["room"],"repeatable":true,"takesSeat":true,"forVisitors":false},
  "record": {"replies":["record"],"repeatable":true,"takesSeat":false,"forVisitors":true},
  "race": {"replies":["race"],"repeatable":true,"takesSeat":false,"forVisitors":true},
  "leaderboard": {"replies":["leaderboard"],"repeatable":true,"takesSeat":false,"forVisitors":true},
  "stats": {"replies":["stats"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "profile": {"replies":["profile"],"repeatable":true,"takesSeat":false,"forVisitors":true},
  "history": {"replies":["history"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "tournament_create": {"replies":["tournament"],"repeatable":false,"takesSeat":false,"forVisitors":false},
  "tournament_join": {"replies":["tournament"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "tournament_watch": {"replies":["tournament"],"repeatable":true,"takesSeat":false,"forVisitors":true},
  "tournament_report": {"replies":["tournament_report"],"repeatable":true,"takesSeat":false,"forVisitors":true},
  "tournament_export": {"replies":["tournament_export"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "tournament_next": {"replies":["tournament"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "tournament_roster": {"replies":["tournament_invitations"],"repeatable":false,"takesSeat":false,"forVisitors":false},
  "tournament_invite": {"replies":["tournament_invitations"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "tournament_configure": {"replies":["tournament"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "tournament_pause": {"replies":["tournament"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "tournament_admit": {"replies":["tournament"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "tournament_withdraw": {"replies":["tournament"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "tournament_disqualify": {"replies":["tournament"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "tournament_correct": {"replies":["tournament"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "tournament_rerun": {"replies":["tournament"],"repeatable":false,"takesSeat":false,"forVisitors":false},
  "tournament_extend": {"replies":["tournament"],"repeatable":false,"takesSeat":false,"forVisitors":false},
  "tournament_organiser": {"replies":["tournament"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "tournament_announce": {"replies":["tournament"],"repeatable":true,"takesSeat":false,"forVisitors":false},
  "tournament_cancel": {"replies":["tournament"],"repeatable":true,"takesSeat":false,"forVisitors":false},
};

/** @type {Wire.FieldsOf<Wire.Rules>} */
export const RULES = {
  "reshuffles": {"kind":"integer","default":3,"least":0,"most":20},
  "take_back": {"kind":"boolean","default":true},
  "wrap": {"kind":"boolean","default":true},
  "transfer": {"kind":"boolean","default":false},
  "undo": {"kind":"boolean","default":false},
  "face_down": {"kind":"boolean","default":false},
};

/** @type {Record<"easy" | "standard" | "strict" | "no-wrap" | "classic" | "casual" | "blind", Wire.Rules>} */
export const PRESETS = {
  "easy": {"reshuffles":9,"take_back":true,"wrap":true,"transfer":false,"undo":false,"face_down":false},
  "standard": {"reshuffles":3,"take_back":true,"wrap":true,"transfer":false,"undo":false,"face_down":false},
  "strict": {"reshuffles":3,"take_back":false,"wrap":true,"transfer":false,"undo":false,"face_down":false},
  "no-wrap": {"reshuffles":3,"take_back":true,"wrap":false,"transfer":false,"undo":false,"face_down":false},
  "classic": {"reshuffles":3,"take_back":true,"wrap":true,"transfer":true,"undo":false,"face_down":false},
  "casual": {"reshuffles":5,"take_back":true,"wrap":true,"transfer":false,"undo":true,"face_down":false},
  "blind": {"reshuffles":3,"take_back":true,"wrap":true,"transfer":false,"undo":false,"face_down":true},
};

/** @type {Wire.FieldsOf<Omit<Wire.Settings, "rules">>} */
export const SETTINGS = {
  "seed": {"kind":"string","nullable":true,"default":null},
  "winnable": {"kind":"boolean","default":false},
  "time_limit": {"kind":"integer","default":1800,"least":1,"most":86400},
  "grace": {"kind":"integer","default":300,"least":0,"most":86400},
  "countdown": {"kind":"integer","default":5,"least":0,"most":3600},
  "max_players": {"kind":"integer","default":32,"least":1,"most":2000},
  "listed": {"kind":"boolean","default":false},
};

/** @type {Wire.FieldsOf<Omit<Wire.Fields<"tournament_create">, "settings">>} */
export const TOURNAMENT_OPTIONS = {
  "rounds": {"kind":"integer","nullable":true,"least":1,"most":100,"default":null},
  "check_in": {"kind":"integer","default":120,"least":0,"most":86400},
  "auto_advance": {"kind":"integer","nullable":true,"least":0,"most":86400,"default":null},
  "registration": {"kind":"boolean","default":true},
  "drop": {"kind":"integer","default":0,"least":0,"most":99},
  "finalists": {"kind":"integer","default":0,"least":0,"most":256},
  "best_of": {"kind":"integer","default":1,"least":1,"most":9},
  "seeding": {"kind":"string","default":"rating","choices":["rating","roster"]},
  "name": {"kind":"string","required":true,"longest":4096},
  "format": {"kind":"string","default":"series","choices":["series","swiss","knockout","round_robin"]},
};

/** @type {{[Act in Wire.Act]: Wire.FieldsOf<Omit<Wire.Fields<Act>, "tournament">>}} */
export const ACTS = {
  "tournament_next": {"reason":{"kind":"string","default":"","longest":500},"round":{"kind":"integer","nullable":true,"least":1,"most":2147483647,"default":null}},
  "tournament_roster": {"reason":{"kind":"string","default":"","longest":500},"names":{"kind":"array","default":[]},"file":{"kind":"string","nullable":true,"default":null}},
  "tournament_invite": {"reason":{"kind":"string","default":"","longest":500},"player":{"kind":"string","required":true,"longest":128}},
  "tournament_configure": {"reason":{"kind":"string","default":"","longest":500},"rounds":{"kind":"integer","nullable":true,"least":1,"most":100,"default":null},"check_in":{"kind":"integer","nullable":true,"least":0,"most":86400,"default":null},"auto_advance":{"kind":"integer","nullable":true,"least":0,"most":86400,"default":null},"registration":{"kind":"boolean","nullable":true,"default":null}},
  "tournament_pause": {"reason":{"kind":"string","default":"","longest":500},"paused":{"kind":"boolean","default":true}},
  "tournament_admit": {"reason":{"kind":"string","default":"","longest":500},"player":{"kind":"string","required":true,"longest":128}},
  "tournament_withdraw": {"reason":{"kind":"string","default":"","longest":500},"player":{"kind":"string","nullable":true,"longest":128,"default":null}},
  "tournament_disqualify": {"reason":{"kind":"string","default":"","longest":500},"player":{"kind":"string","required":true,"longest":128}},
  "tournament_correct": {"reason":{"kind":"string","default":"","longest":500},"round":{"kind":"integer","required":true,"least":1,"most":2147483647},"player":{"kind":"string","required":true,"longest":128},"place":{"kind":"integer","required":true,"nullable":true,"least":1,"most":2147483647},"tied":{"kind":"boolean","default":false}},
  "tournament_rerun": {"reason":{"kind":"string","default":"","longest":500}},
  "tournament_extend": {"reason":{"kind":"string","default":"","longest":500},"seconds":{"kind":"integer","required":true,"least":1,"most":86400},"room":{"kind":"string","nullable":true,"longest":128,"default":null}},
  "tournament_organiser": {"reason":{"kind":"string","default":"","longest":500},"player":{"kind":"string","required":true,"longest":128}},
  "tournament_announce": {"reason":{"kind":"string","default":"","longest":500},"text":{"kind":"string","required":true,"longest":500}},
  "tournament_cancel": {"reason":{"kind":"string","default":"","longest":500}},
};
