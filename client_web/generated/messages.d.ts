// Made from docs/protocol.schema.json by `npm run build`. Do not edit.

export type AnyMessage = ClientMessage | ServerMessage;
export type ClientMessage =
  | Accept
  | ChallengeBack
  | ChallengeDecline
  | ChallengePlayer
  | Daily
  | Practice
  | PracticeAgain
  | PracticePlayedRequest
  | PracticeResume
  | Quick
  | QuickCancel
  | ChallengeInfoRequest
  | ChallengeRequest
  | DailyInfoRequest
  | TournamentAdmit
  | TournamentAnnounce
  | TournamentCancel
  | TournamentClose
  | TournamentConfigure
  | TournamentCorrect
  | TournamentDisqualify
  | TournamentExtend
  | TournamentInvite
  | TournamentInviteUnused
  | TournamentLinks
  | TournamentNext
  | TournamentOrganiser
  | TournamentOrganiserRemove
  | TournamentPause
  | TournamentRerun
  | TournamentRoster
  | TournamentSkip
  | TournamentStart
  | TournamentUndo
  | TournamentWithdraw
  | PersonalLinkRequest
  | QrCodesRequest
  | RosterReadRequest
  | AccountRequest
  | Block
  | Erase
  | Rename
  | SignOut
  | SignOutOthers
  | LinkRequest
  | OwnDataRequest
  | RecoveryRequest
  | ReportRequest
  | LookingRequest
  | PushesRequest
  | PushSubscribe
  | PushUnsubscribe
  | PuzzleAnswerRequest
  | PuzzleProgressRequest
  | PuzzleRequest
  | HistoryRequest
  | LeaderboardRequest
  | ProfileRequest
  | RaceRequest
  | RecordRequest
  | StatsRequest
  | AddBot
  | Configure
  | Create
  | End
  | Join
  | Kick
  | Leave
  | Move
  | Mute
  | PeekStop
  | Ready
  | Rematch
  | ResultSeen
  | Start
  | Stop
  | Watch
  | ChatRequest
  | CourseRequest
  | OwnRunRequest
  | PeekRequest
  | RoomsRequest
  | SeatsRequest
  | Hello
  | Ping
  | OverviewRequest
  | VisitRequest
  | HintRequest
  | ReviewRequest
  | TournamentClaim
  | TournamentCreate
  | TournamentExport
  | TournamentJoin
  | TournamentMute
  | TournamentMuted
  | TournamentReport
  | TournamentRooms
  | TournamentRound
  | TournamentSeason
  | TournamentWatch
  | TournamentsRequest
  | TournamentPost
  | TournamentWebhookTest;
export type ServerMessage =
  | Challenge
  | ChallengeInfo
  | DailyInfo
  | PracticePlayed
  | Queued
  | Invitations
  | Links
  | PersonalLink
  | QrCodes
  | RosterRead
  | Account
  | Erased
  | Link
  | OwnData
  | Recovery
  | Reported
  | ShutOut
  | SignedOut
  | Looking
  | Pushes
  | Puzzle
  | PuzzleAnswer
  | PuzzleProgress
  | History
  | Leaderboard
  | Profile
  | Race
  | Record
  | Result
  | Ruling
  | Stats
  | Ack
  | Board
  | Chat
  | ChatKept
  | Course
  | Left
  | OwnRun
  | Peek
  | Progress
  | Refused
  | Room
  | Rooms
  | Seats
  | Unseated
  | Error
  | Notice
  | Overview
  | Pong
  | Status
  | Visit
  | Welcome
  | Hint
  | Review
  | Export
  | Muted
  | PastRound
  | Report
  | RoundRooms
  | Season
  | Tournament
  | Tournaments
  | ChatPost;

export type Accept = {
  type: "accept";
  challenge: string;
};
export type ChallengeBack = {
  type: "challenge_back";
  challenge: string;
};
/**
 * It leaves the sender's list. Its link still works, and the challenger is not told.
 */
export type ChallengeDecline = {
  type: "challenge_decline";
  challenge: string;
};
/**
 * The sender plays a new deal, and that run goes to the player as a challenge.
 */
export type ChallengePlayer = {
  type: "challenge_player";
  /**
   * A player's name or id. Where that could be two people, put `name:` or `id:` before it.
   */
  player: string;
  mode?: "easy" | "sprint" | "standard" | "dash";
};
export type Daily = {
  type: "daily";
};
export type Practice = {
  type: "practice";
  mode?: "easy" | "sprint" | "standard" | "dash";
  /**
   * Its rules, target, seed and `winnable` override the mode.
   */
  settings?: Settings | null;
  /**
   * Give up a game that is under way, and do not return to it.
   */
  anew?: boolean;
};
export type Settings = {
  rules?: Rules;
  /**
   * So many cards home win a run.
   */
  target?: number;
  seed?: string | null;
  winnable?: boolean;
  time_limit?: number;
  grace?: number;
  countdown?: number;
  max_players?: number;
  listed?: boolean;
  /**
   * Watchers may see the boards, and the race is not ranked.
   */
  open_boards?: boolean;
};
export type Rules = {
  reshuffles?: number;
  take_back?: boolean;
  wrap?: boolean;
  transfer?: boolean;
  undo?: boolean;
  face_down?: boolean;
};
export type PracticeAgain = {
  type: "practice_again";
  /**
   * Without it, the sender's practice starts over.
   */
  race?: string | null;
  /**
   * Whose run; otherwise the sender's.
   */
  player?: string | null;
  /**
   * How many of its moves are already made.
   */
  moves?: number;
};
/**
 * A finished game, for the sender's history and bests. It counts once, however often it is sent.
 */
export type PracticePlayedRequest = {
  type: "practice_played";
  game: OfflineGame;
};
/**
 * A practice as a client has played it with no server, from its first move.
 */
export type OfflineGame = {
  seed: string;
  rules?: Rules;
  target?: number;
  mode?: "easy" | "sprint" | "standard" | "dash" | null;
  /**
   * @maxItems 5000
   */
  moves: string[];
  /**
   * The clock at each move.
   *
   * @maxItems 5000
   */
  times: number[];
  elapsed_ms?: number;
  /**
   * So many were made for the player.
   */
  given_moves?: number;
  hinted?: boolean;
  /**
   * The practice that the client last had from the server.
   */
  replaces?: LeftPractice | null;
};
export type LeftPractice = {
  race: string;
  /**
   * How many moves it had then.
   */
  seq: number;
};
/**
 * It becomes the sender's practice. One that it does not continue is finished, and joins their history.
 */
export type PracticeResume = {
  type: "practice_resume";
  game: OfflineGame;
};
export type Quick = {
  type: "quick";
  mode: "easy" | "sprint" | "standard" | "dash";
  /**
   * Seconds until a ghost or a bot will do. Null waits for a person.
   */
  wait?: number | null;
  /**
   * Of that bot; otherwise the sender's rung on the ladder.
   */
  level?: "beginner" | "novice" | "easy" | "steady" | "medium" | "strong" | "hard" | null;
};
export type QuickCancel = {
  type: "quick_cancel";
};
export type ChallengeInfoRequest = {
  type: "challenge_info";
  challenge: string;
};
export type ChallengeRequest = {
  type: "challenge";
  race: string;
};
export type DailyInfoRequest = {
  type: "daily_info";
  day?: string | null;
};
export type TournamentAdmit = {
  tournament: string;
  reason?: string;
  /**
   * If it would destroy something, refuse with `confirm` and say what would happen.
   */
  ask_first?: boolean;
  /**
   * The `tag` of a `confirm`. It is asked again only if it has changed.
   */
  agreed?: string;
  type: "tournament_admit";
  /**
   * A player's name or id. Where that could be two people, put `name:` or `id:` before it.
   */
  player: string;
};
export type TournamentAnnounce = {
  tournament: string;
  reason?: string;
  /**
   * If it would destroy something, refuse with `confirm` and say what would happen.
   */
  ask_first?: boolean;
  /**
   * The `tag` of a `confirm`. It is asked again only if it has changed.
   */
  agreed?: string;
  type: "tournament_announce";
  text: string;
};
export type TournamentCancel = {
  tournament: string;
  reason?: string;
  /**
   * If it would destroy something, refuse with `confirm` and say what would happen.
   */
  ask_first?: boolean;
  /**
   * The `tag` of a `confirm`. It is asked again only if it has changed.
   */
  agreed?: string;
  type: "tournament_cancel";
};
export type TournamentClose = {
  tournament: string;
  reason?: string;
  /**
   * If it would destroy something, refuse with `confirm` and say what would happen.
   */
  ask_first?: boolean;
  /**
   * The `tag` of a `confirm`. It is asked again only if it has changed.
   */
  agreed?: string;
  type: "tournament_close";
  /**
   * Only if it is this one.
   */
  round?: number | null;
  /**
   * Only while the tournament's `leg` is this.
   */
  leg?: number | null;
};
export type TournamentConfigure = {
  tournament: string;
  reason?: string;
  /**
   * If it would destroy something, refuse with `confirm` and say what would happen.
   */
  ask_first?: boolean;
  /**
   * The `tag` of a `confirm`. It is asked again only if it has changed.
   */
  agreed?: string;
  type: "tournament_configure";
  rounds?: number | null;
  check_in?: number | null;
  /**
   * Give null to return to advancing by hand.
   */
  auto_advance?: number | null;
  registration?: boolean | null;
  /**
   * Of a league's later rounds.
   */
  window?: number | null;
  /**
   * Give null to start by hand.
   */
  starts_at?: string | null;
  /**
   * Give null to count every edition.
   */
  season_best?: number | null;
  zone?: string | null;
  /**
   * Give null to make this edition the last.
   */
  repeat?: "daily" | "weekly" | null;
  /**
   * Give null to post no more.
   */
  webhook?: string | null;
};
export type TournamentCorrect = {
  tournament: string;
  reason?: string;
  /**
   * If it would destroy something, refuse with `confirm` and say what would happen.
   */
  ask_first?: boolean;
  /**
   * The `tag` of a `confirm`. It is asked again only if it has changed.
   */
  agreed?: string;
  type: "tournament_correct";
  round: number;
  /**
   * A player's name or id. Where that could be two people, put `name:` or `id:` before it.
   */
  player: string;
  /**
   * The player's place in the match or race; null for absent.
   */
  place: number | null;
  tied?: boolean;
};
export type TournamentDisqualify = {
  tournament: string;
  reason?: string;
  /**
   * If it would destroy something, refuse with `confirm` and say what would happen.
   */
  ask_first?: boolean;
  /**
   * The `tag` of a `confirm`. It is asked again only if it has changed.
   */
  agreed?: string;
  type: "tournament_disqualify";
  /**
   * A player's name or id. Where that could be two people, put `name:` or `id:` before it.
   */
  player: string;
};
export type TournamentExtend = {
  tournament: string;
  reason?: string;
  /**
   * If it would destroy something, refuse with `confirm` and say what would happen.
   */
  ask_first?: boolean;
  /**
   * The `tag` of a `confirm`. It is asked again only if it has changed.
   */
  agreed?: string;
  type: "tournament_extend";
  seconds: number;
  room?: string | null;
  /**
   * Only while the tournament's `leg` is this.
   */
  leg?: number | null;
};
export type TournamentInvite = {
  tournament: string;
  reason?: string;
  /**
   * If it would destroy something, refuse with `confirm` and say what would happen.
   */
  ask_first?: boolean;
  /**
   * The `tag` of a `confirm`. It is asked again only if it has changed.
   */
  agreed?: string;
  type: "tournament_invite";
  /**
   * A player's name or id. Where that could be two people, put `name:` or `id:` before it.
   */
  player: string;
};
export type TournamentInviteUnused = {
  tournament: string;
  reason?: string;
  /**
   * If it would destroy something, refuse with `confirm` and say what would happen.
   */
  ask_first?: boolean;
  /**
   * The `tag` of a `confirm`. It is asked again only if it has changed.
   */
  agreed?: string;
  type: "tournament_invite_unused";
};
export type TournamentLinks = {
  tournament: string;
  type: "tournament_links";
};
export type TournamentNext = {
  tournament: string;
  reason?: string;
  /**
   * If it would destroy something, refuse with `confirm` and say what would happen.
   */
  ask_first?: boolean;
  /**
   * The `tag` of a `confirm`. It is asked again only if it has changed.
   */
  agreed?: string;
  type: "tournament_next";
  round?: number | null;
};
export type TournamentOrganiser = {
  tournament: string;
  reason?: string;
  /**
   * If it would destroy something, refuse with `confirm` and say what would happen.
   */
  ask_first?: boolean;
  /**
   * The `tag` of a `confirm`. It is asked again only if it has changed.
   */
  agreed?: string;
  type: "tournament_organiser";
  /**
   * A player's name or id. Where that could be two people, put `name:` or `id:` before it.
   */
  player: string;
};
export type TournamentOrganiserRemove = {
  tournament: string;
  reason?: string;
  /**
   * If it would destroy something, refuse with `confirm` and say what would happen.
   */
  ask_first?: boolean;
  /**
   * The `tag` of a `confirm`. It is asked again only if it has changed.
   */
  agreed?: string;
  type: "tournament_organiser_remove";
  /**
   * A player's name or id. Where that could be two people, put `name:` or `id:` before it.
   */
  player: string;
};
export type TournamentPause = {
  tournament: string;
  reason?: string;
  /**
   * If it would destroy something, refuse with `confirm` and say what would happen.
   */
  ask_first?: boolean;
  /**
   * The `tag` of a `confirm`. It is asked again only if it has changed.
   */
  agreed?: string;
  type: "tournament_pause";
  paused?: boolean;
};
export type TournamentRerun = {
  tournament: string;
  reason?: string;
  /**
   * If it would destroy something, refuse with `confirm` and say what would happen.
   */
  ask_first?: boolean;
  /**
   * The `tag` of a `confirm`. It is asked again only if it has changed.
   */
  agreed?: string;
  type: "tournament_rerun";
  /**
   * Only while the tournament's `leg` is this.
   */
  leg?: number | null;
};
export type TournamentRoster = {
  tournament: string;
  reason?: string;
  /**
   * If it would destroy something, refuse with `confirm` and say what would happen.
   */
  ask_first?: boolean;
  /**
   * The `tag` of a `confirm`. It is asked again only if it has changed.
   */
  agreed?: string;
  type: "tournament_roster";
  /**
   * @maxItems 2000
   */
  names?: string[];
  /**
   * A roster file in base64, in place of `names`.
   */
  file?: string | null;
};
/**
 * A repeating edition moves to its next date. A club night that has begun ends with its round.
 */
export type TournamentSkip = {
  tournament: string;
  reason?: string;
  /**
   * If it would destroy something, refuse with `confirm` and say what would happen.
   */
  ask_first?: boolean;
  /**
   * The `tag` of a `confirm`. It is asked again only if it has changed.
   */
  agreed?: string;
  type: "tournament_skip";
};
export type TournamentStart = {
  tournament: string;
  reason?: string;
  /**
   * If it would destroy something, refuse with `confirm` and say what would happen.
   */
  ask_first?: boolean;
  /**
   * The `tag` of a `confirm`. It is asked again only if it has changed.
   */
  agreed?: string;
  type: "tournament_start";
};
export type TournamentUndo = {
  tournament: string;
  reason?: string;
  /**
   * If it would destroy something, refuse with `confirm` and say what would happen.
   */
  ask_first?: boolean;
  /**
   * The `tag` of a `confirm`. It is asked again only if it has changed.
   */
  agreed?: string;
  type: "tournament_undo";
  /**
   * Its number in the log; otherwise the latest that can be.
   */
  line?: number | null;
};
export type TournamentWithdraw = {
  tournament: string;
  reason?: string;
  /**
   * If it would destroy something, refuse with `confirm` and say what would happen.
   */
  ask_first?: boolean;
  /**
   * The `tag` of a `confirm`. It is asked again only if it has changed.
   */
  agreed?: string;
  type: "tournament_withdraw";
  /**
   * The sender, when absent. Anyone may withdraw themselves.
   */
  player?: string | null;
};
/**
 * Says whose an unused personal link is, and does not spend it. On a private server too.
 */
export type PersonalLinkRequest = {
  type: "personal_link";
  code: string;
};
/**
 * For personal links, which must not stand in the address of a picture.
 */
export type QrCodesRequest = {
  type: "qr_codes";
  /**
   * @maxItems 12
   */
  links: string[];
};
/**
 * How a roster file is read. Nobody is entered.
 */
export type RosterReadRequest = {
  type: "roster_read";
  /**
   * In base64.
   */
  file: string;
  /**
   * From 1; 0 is the whole line.
   *
   * @maxItems 8
   */
  columns?: number[];
  first_line?: number | null;
  last_line?: number | null;
  /**
   * The lines between those two that are no players. An empty list keeps them all.
   */
  skip_lines?: number[] | null;
  /**
   * Whether a name on several lines is one player or several.
   */
  repeats?: "once" | "namesakes" | null;
  encoding?: string | null;
  sheet?: number | null;
};
export type AccountRequest = {
  type: "account";
};
export type Block = {
  type: "block";
  /**
   * A player's name or id. Where that could be two people, put `name:` or `id:` before it.
   */
  player: string;
  blocked?: boolean;
};
export type Erase = {
  type: "erase";
  /**
   * The sender's own id, so that nobody is deleted by mistake.
   */
  player: string;
};
export type Rename = {
  type: "rename";
  name: string;
};
/**
 * Voids the sender's token, and no other. A second copy gets `bad_token`.
 */
export type SignOut = {
  type: "sign_out";
};
/**
 * Voids every token but the sender's, and the recovery key.
 */
export type SignOutOthers = {
  type: "sign_out_others";
};
export type LinkRequest = {
  type: "link";
};
export type OwnDataRequest = {
  type: "own_data";
  part?: number;
};
/**
 * It replaces any earlier key.
 */
export type RecoveryRequest = {
  type: "recovery";
};
/**
 * Of a player's name; with `room` and `line`, of what they said; or with `race`, of cheating in it.
 */
export type ReportRequest = {
  type: "report";
  /**
   * A player's name or id. Where that could be two people, put `name:` or `id:` before it.
   */
  player: string;
  room?: string | null;
  /**
   * The `number` of their `chat`; otherwise their latest.
   */
  line?: number | null;
  race?: string | null;
  reason?: string;
};
/**
 * No push goes to a player who is looking. A connection is, until it says that it is not.
 */
export type LookingRequest = {
  type: "looking";
  looking: boolean;
};
export type PushesRequest = {
  type: "pushes";
  /**
   * Replaces the list.
   */
  off?: ("rival" | "round" | "league" | "deadline" | "challenge" | "answer" | "result")[] | null;
  turn_off?: "rival" | "round" | "league" | "deadline" | "challenge" | "answer" | "result" | null;
  turn_on?: "rival" | "round" | "league" | "deadline" | "challenge" | "answer" | "result" | null;
};
/**
 * The fields are those of the browser's subscription. It lasts as long as the sender's token.
 */
export type PushSubscribe = {
  type: "push_subscribe";
  endpoint: string;
  p256dh: string;
  auth: string;
};
export type PushUnsubscribe = {
  type: "push_unsubscribe";
  endpoint: string;
};
export type PuzzleAnswerRequest = {
  type: "puzzle_answer";
  puzzle: string;
  /**
   * @maxItems 200
   */
  moves: string[];
};
export type PuzzleProgressRequest = {
  type: "puzzle_progress";
  /**
   * Made without the server, the oldest first.
   *
   * @maxItems 100
   */
  tries?: NewPuzzleTry[];
};
export type NewPuzzleTry = {
  /**
   * The 32-bit FNV-1a hash of the puzzle's code.
   */
  tag: number;
  moves: number;
  wrong?: number;
  hints?: number;
  /**
   * Null until it is solved or given up.
   */
  solved?: boolean | null;
  /**
   * Of a daily puzzle.
   */
  day?: string | null;
};
export type PuzzleRequest = {
  type: "puzzle";
  /**
   * The number of moves; otherwise the rating chooses.
   */
  level?: number | null;
  /**
   * Today's, which has its own number of moves.
   */
  daily?: boolean;
};
export type HistoryRequest = {
  type: "history";
  limit?: number;
  offset?: number;
};
export type LeaderboardRequest = {
  type: "leaderboard";
  board: "rating" | "wins" | "fastest" | "daily" | "best";
  limit?: number;
  offset?: number;
  rules?: Rules;
  day?: string | null;
  /**
   * For `best`; otherwise the way that the sender last played.
   */
  mode?: "easy" | "sprint" | "standard" | "dash" | null;
};
export type ProfileRequest = {
  type: "profile";
  player?: string | null;
};
export type RaceRequest = {
  type: "race";
  race: string;
  /**
   * Refuse with `confirm` if it would cost a first attempt.
   */
  ask_first?: boolean;
};
export type RecordRequest = {
  type: "record";
  race: string;
  player: string;
};
export type StatsRequest = {
  type: "stats";
  player?: string | null;
};
export type AddBot = {
  type: "add_bot";
  level?: "beginner" | "novice" | "easy" | "steady" | "medium" | "strong" | "hard";
};
export type Configure = {
  type: "configure";
  settings: Settings;
};
export type Create = {
  type: "create";
  settings?: Settings | null;
};
export type End = {
  type: "end";
};
export type Join = {
  type: "join";
  room: string;
  /**
   * Refuse with `replaced` if another window holds the seat.
   */
  resume?: boolean;
  /**
   * Refuse with `confirm` if it would cost a first attempt.
   */
  ask_first?: boolean;
};
export type Kick = {
  type: "kick";
  player: string;
};
export type Leave = {
  type: "leave";
  /**
   * If given, no other room is left.
   */
  room?: string | null;
};
export type Move = {
  type: "move";
  seq: number;
  move: string;
  race?: string | null;
};
export type Mute = {
  type: "mute";
  player: string;
  muted?: boolean;
};
export type PeekStop = {
  type: "peek_stop";
};
export type Ready = {
  type: "ready";
  ready: boolean;
};
export type Rematch = {
  type: "rematch";
  race?: string | null;
  /**
   * The sender is ready for it. After Race now they always are.
   */
  ready?: boolean;
  /**
   * The bot that the sender has beaten gives way to the next.
   */
  next_bot?: boolean;
};
/**
 * The overview then stops calling the sender to this room's result.
 */
export type ResultSeen = {
  type: "result_seen";
};
export type Start = {
  type: "start";
  force?: boolean;
};
export type Stop = {
  type: "stop";
  race?: string | null;
};
export type Watch = {
  type: "watch";
  room: string;
  /**
   * Refuse with `confirm` if it would cost a first attempt.
   */
  ask_first?: boolean;
};
export type ChatRequest = {
  type: "chat";
  text: string;
  /**
   * For that club night's chat, from anywhere.
   */
  tournament?: string | null;
};
export type CourseRequest = {
  type: "course";
};
export type OwnRunRequest = {
  type: "own_run";
};
export type PeekRequest = {
  type: "peek";
  /**
   * Under `open_boards`, leave it out to follow the lead.
   */
  player?: string | null;
};
export type RoomsRequest = {
  type: "rooms";
};
export type SeatsRequest = {
  type: "seats";
};
export type Hello = {
  type: "hello";
  protocol: number;
  /**
   * With 2, a large tournament's lists come as changes.
   */
  revision?: number;
  name?: string | null;
  token?: string | null;
  /**
   * Whose the token was. If they are gone, the code is `deleted`.
   */
  player?: string | null;
  /**
   * A one-time code, from `link` or a personal invitation.
   */
  code?: string | null;
  /**
   * From `recovery`. It signs in anywhere, again and again.
   */
  key?: string | null;
  /**
   * The operator's, for a new name on a private server.
   */
  invitation?: string | null;
  nonce?: string | null;
  bot?: boolean;
  language?: string;
  /**
   * As in `looking`, from the start.
   */
  looking?: boolean;
  /**
   * Random, and the same for each connection of one tab or process.
   */
  window?: string;
  /**
   * Counts that window's connections, so that an old one cannot win.
   */
  attempt?: number;
};
export type Ping = {
  type: "ping";
};
export type OverviewRequest = {
  type: "overview";
  /**
   * Send it again, unasked, whenever it changes; false stops that.
   */
  follow?: boolean | null;
};
/**
 * In place of `hello`, for somebody who only looks. A `hello` may follow.
 */
export type VisitRequest = {
  type: "visit";
  protocol: number;
  /**
   * With 2, a large tournament's lists come as changes.
   */
  revision?: number;
  language?: string;
};
export type HintRequest = {
  type: "hint";
};
export type ReviewRequest = {
  type: "review";
  race: string;
  /**
   * Whose run; otherwise the sender's.
   */
  player?: string | null;
};
/**
 * Takes the entry of a personal invitation, with the identity that the sender has.
 */
export type TournamentClaim = {
  tournament: string;
  type: "tournament_claim";
  code: string;
};
export type TournamentCreate = {
  /**
   * Series and Swiss only.
   */
  rounds?: number | null;
  check_in?: number;
  /**
   * The break between rounds; null waits for an organiser.
   */
  auto_advance?: number | null;
  /**
   * Whether anyone with the code may enter.
   */
  registration?: boolean;
  /**
   * Series: how many of a player's worst rounds do not count.
   */
  drop?: number;
  /**
   * Series: finish with a knockout of this many.
   */
  finalists?: number;
  /**
   * Games in a knockout match.
   */
  best_of?: number;
  seeding?: "rating" | "roster";
  /**
   * Makes it a league: how long each round stays open.
   */
  window?: number | null;
  /**
   * ISO 8601 with a zone. The first round opens then.
   */
  starts_at?: string | null;
  /**
   * How many of a player's editions count in the season.
   */
  season_best?: number | null;
  /**
   * An IANA name, or else UTC. Deadlines keep their hour there.
   */
  zone?: string | null;
  /**
   * A club night: a series that anybody may join at any moment.
   */
  drop_in?: boolean;
  /**
   * Each edition makes the next, at the same hour in `zone`.
   */
  repeat?: "daily" | "weekly" | null;
  type: "tournament_create";
  /**
   * Needed, unless it is inherited.
   */
  name?: string | null;
  format?: "series" | "swiss" | "knockout" | "round_robin";
  settings?: Settings | null;
  /**
   * Discord's or Slack's. No reply ever holds it.
   */
  webhook?: string | null;
  /**
   * Makes it the next edition of that tournament. What is left out is inherited.
   */
  after?: string | null;
};
export type TournamentExport = {
  tournament: string;
  type: "tournament_export";
  format?: "csv" | "json" | "markdown";
  /**
   * The season's table in place of this edition's; not as JSON.
   */
  season?: boolean;
  separator?: "," | ";" | "\t";
  part?: number;
};
export type TournamentJoin = {
  tournament: string;
  type: "tournament_join";
  /**
   * Refuse with `confirm` if the roster has the sender's name.
   */
  ask_first?: boolean;
};
/**
 * An organiser mutes somebody in a club night's chat.
 */
export type TournamentMute = {
  tournament: string;
  type: "tournament_mute";
  player: string;
  muted?: boolean;
};
/**
 * For an organiser: who is muted in a club night's chat.
 */
export type TournamentMuted = {
  tournament: string;
  type: "tournament_muted";
};
export type TournamentReport = {
  tournament: string;
  type: "tournament_report";
};
export type TournamentRooms = {
  tournament: string;
  type: "tournament_rooms";
};
/**
 * The pairings and scores of a round that is over.
 */
export type TournamentRound = {
  tournament: string;
  type: "tournament_round";
  /**
   * Otherwise the latest that is over.
   */
  round?: number | null;
};
export type TournamentSeason = {
  tournament: string;
  type: "tournament_season";
  /**
   * Otherwise the latest edition's `season_best`, or all.
   */
  best?: number | null;
};
export type TournamentWatch = {
  tournament: string;
  type: "tournament_watch";
};
export type TournamentsRequest = {
  type: "tournaments";
};
/**
 * The invitation, the latest round's podium or the final table, to paste into a chat.
 */
export type TournamentPost = {
  tournament: string;
  type: "tournament_post";
};
/**
 * An organiser sends a test. Its outcome comes later, in `you.webhook`.
 */
export type TournamentWebhookTest = {
  tournament: string;
  type: "tournament_webhook_test";
};
export type Challenge = {
  type: "challenge";
  challenge: string;
};
export type ChallengeInfo = {
  challenge: string;
  challenger: Standing;
  rules: Required<Rules>;
  target: number;
  mode: "easy" | "sprint" | "standard" | "dash" | null;
  /**
   * The best first. Only for those who have played the deal.
   */
  attempts: Attempt[];
  attempt_count: number;
  /**
   * For the challenger: attempts since they last asked `challenge_info`.
   */
  unseen: number;
  own: Attempt | null;
  challenged_back: boolean;
  /**
   * For the challenger, if it was sent to one player.
   */
  to: Person | null;
  type: "challenge_info";
};
export type Standing = {
  id: string;
  name: string;
  place: number;
  state: "waiting" | "playing" | "won" | "stuck" | "stopped" | "timed_out";
  home: number;
  moves: number;
  time_ms: number | null;
  bot: boolean;
  /**
   * It keeps its place, and counts nowhere until the operator clears it.
   */
  held: boolean;
};
/**
 * A first attempt at a challenge. Its `place` is 1 unless the challenger did better.
 */
export type Attempt = {
  id: string;
  name: string;
  place: number;
  state: "waiting" | "playing" | "won" | "stuck" | "stopped" | "timed_out";
  home: number;
  moves: number;
  time_ms: number | null;
  bot: boolean;
  /**
   * It keeps its place, and counts nowhere until the operator clears it.
   */
  held: boolean;
  /**
   * For the challenger and the one who made it.
   */
  race: string | null;
};
export type Person = {
  id: string;
  name: string;
};
export type DailyInfo = {
  day: string;
  today: string;
  /**
   * Until the next deal, when today's is unsealed.
   */
  next_ms: number;
  /**
   * What a run that began now would have.
   */
  time_limit_ms: number;
  players: number;
  /**
   * How many brought home 0 to 11 cards, 12 to 23 and so on, and last all 96.
   */
  spread: number[];
  own: DailyRun | null;
  /**
   * Days in a row that the sender has played, up to yesterday or today.
   */
  streak: number;
  /**
   * Once the day is over.
   */
  seed: string | null;
  type: "daily_info";
};
export type DailyRun = {
  place: number;
  home: number;
  time_ms: number | null;
  race: string | null;
  /**
   * It is not on the board, where it would have this place.
   */
  held: boolean;
};
export type PracticePlayed = {
  type: "practice_played";
  race: string;
};
export type Queued = {
  type: "queued";
  /**
   * Null once the sender waits no longer, and has no race.
   */
  mode: "easy" | "sprint" | "standard" | "dash" | null;
  /**
   * Until a ghost or a bot will do.
   */
  remaining_ms: number | null;
};
export type Invitations = {
  type: "tournament_invitations";
  tournament: string;
  invitations: Invitation[];
};
export type Invitation = {
  id: string;
  name: string;
  code: string;
  tag: string;
};
export type Links = {
  type: "tournament_links";
  unused: UnusedLink[];
};
export type UnusedLink = {
  id: string;
  name: string;
  /**
   * Changes when the link is issued again. Empty if it no longer works.
   */
  tag: string;
};
export type PersonalLink = {
  type: "personal_link";
  /**
   * Of the entry that it leads to.
   */
  name: string;
};
export type QrCodes = {
  type: "qr_codes";
  /**
   * For each link its rows, with 1 for a dark square.
   */
  codes: string[][];
};
export type RosterRead = {
  type: "roster_read";
  names: string[];
  all_columns: RosterColumn[];
  sheets: string[];
  encodings: string[];
  columns: number[];
  first_line: number | null;
  last_line: number | null;
  skip_lines: number[];
  /**
   * Null if no name is on several lines.
   */
  repeats: "once" | "namesakes" | null;
  encoding: string | null;
  sheet: number | null;
  doubts: Doubt[];
  problem: string | null;
};
export type RosterColumn = {
  number: number;
  heading: string;
  samples: string[];
};
export type Doubt = {
  about: "columns" | "first_line" | "last_line" | "skip_lines" | "repeats" | "encoding" | "sheet";
  text: string;
};
export type Account = {
  type: "account";
  player: Person;
  has_key: boolean;
  /**
   * How many tokens sign this player in.
   */
  devices: number;
  blocked: Person[];
  /**
   * Outside their tournament, for a roster's player.
   */
  shown_as: string | null;
};
export type Erased = {
  type: "erased";
};
export type Link = {
  type: "link";
  code: string;
  remaining_ms: number;
};
export type OwnData = {
  type: "own_data";
  /**
   * One part of a JSON file; join the parts in order.
   */
  text: string;
  more: boolean;
};
export type Recovery = {
  type: "recovery";
  key: string;
};
export type Reported = {
  type: "reported";
};
/**
 * Unasked: what this connection followed has ended. Its next request, or a new `hello`, is told why.
 */
export type ShutOut = {
  type: "shut_out";
};
export type SignedOut = {
  type: "signed_out";
};
export type Looking = {
  type: "looking";
};
export type Pushes = {
  type: "pushes";
  /**
   * The `applicationServerKey` to subscribe with.
   */
  key: string;
  /**
   * The kinds that the player has turned off, on all their devices.
   */
  off: ("rival" | "round" | "league" | "deadline" | "challenge" | "answer" | "result" | string)[];
  /**
   * How many subscriptions the player has.
   */
  devices: number;
};
export type Puzzle = {
  type: "puzzle";
  /**
   * Its code. Its link is `/puzzle/CODE`.
   */
  puzzle: string;
  position: Position;
  rules: Required<Rules>;
  /**
   * One more card can be home after this many moves with no reshuffle, and no sooner.
   */
  moves: number;
};
export type Position = {
  piles: string[];
  foundations: {
    [k: string]: string;
  };
  reshuffles: number;
};
export type PuzzleAnswer = {
  type: "puzzle_answer";
  solved: boolean;
  /**
   * A solution: the sender's, if that was one.
   */
  line: string[];
};
export type PuzzleProgress = {
  type: "puzzle_progress";
  rating: number;
  /**
   * Puzzles in a row that were solved at the first try.
   */
  run: number;
  best_run: number;
  /**
   * At the first try.
   */
  solved: number;
  tried: number;
  /**
   * The tags of the last 200 puzzles, which do not count again.
   */
  recent: number[];
  /**
   * The last seven.
   */
  dailies: PuzzleTry[];
};
export type PuzzleTry = {
  tag: number;
  moves: number;
  wrong: number;
  hints: number;
  solved: boolean | null;
  day: string | null;
};
export type History = {
  type: "history";
  races: PastRace[];
};
export type PastRace = {
  /**
   * Null only in a profile, while it would lead a stranger into a room.
   */
  race: string | null;
  finished: string;
  kind: "casual" | "tournament" | "daily" | "challenge" | "practice" | "quick";
  ranked: boolean;
  /**
   * In a profile, a reader who is signed in gets only those that they know.
   */
  seed: string | null;
  /**
   * Its deal may still be played for a score, so it has no replay.
   */
  sealed: boolean;
  rules: Required<Rules>;
  target: number;
  player_count: number;
  standing: Standing;
  mode: "easy" | "sprint" | "standard" | "dash" | null;
  /**
   * Of its tournament.
   */
  title: string | null;
  round: number | null;
  day: string | null;
  /**
   * A later attempt at a challenge.
   */
  retry: boolean;
  /**
   * That it attempted. Only for the one who did.
   */
  challenge: string | null;
  /**
   * The best three.
   */
  rivals: Standing[];
  outcome: "won" | "tied" | "lost" | "alone" | "void" | "absent";
  /**
   * By an organiser. Its `rating` is as it was played.
   */
  corrected: boolean;
  rating: RatingChange | null;
};
export type RatingChange = {
  before: number;
  after: number;
};
export type Leaderboard = {
  type: "leaderboard";
  board: "rating" | "wins" | "fastest" | "daily" | "best";
  rows: Rank[];
  you: Rank | null;
  day: string | null;
  mode: "easy" | "sprint" | "standard" | "dash" | null;
  /**
   * Of `fastest`: the name of its rules, if they have one.
   */
  preset: string | null;
};
export type Rank = {
  id: string;
  name: string;
  rank: number;
  value: number;
  time_ms: number | null;
  /**
   * Of a rating that rests on too few races or rivals.
   */
  provisional: boolean;
};
export type Profile = {
  type: "profile";
  stats: Stats;
  /**
   * The oldest first. In a long career they are thinned out.
   */
  ratings: RatingPoint[];
  modes: ModeResults[];
  races: PastRace[];
  /**
   * The sender's against this player.
   */
  score: Score | null;
  /**
   * Only in the sender's own profile.
   */
  progress: ModeProgress[];
};
export type Stats = {
  type: "stats";
  player: Person;
  races: number;
  ranked: number;
  wins: number;
  solved: number;
  cards_home: number;
  best_time_ms: number | null;
  rating: number | null;
  rank: number | null;
  provisional: boolean;
};
export type RatingPoint = {
  when: string;
  rating: number;
};
export type ModeResults = {
  /**
   * Null for all other settings.
   */
  mode: "easy" | "sprint" | "standard" | "dash" | null;
  races: number;
  /**
   * Unshared first places in ranked races, as in `stats`.
   */
  wins: number;
  solved: number;
  cards_home: number;
  best: number;
};
export type Score = {
  wins: number;
  losses: number;
  ties: number;
};
/**
 * From games with no undo and no hint.
 */
export type ModeProgress = {
  mode: "easy" | "sprint" | "standard" | "dash";
  best_home: number;
  best_ms: number;
  /**
   * The last 20, the oldest first.
   */
  games: PlayedGame[];
};
export type PlayedGame = {
  race: string;
  when: string;
  home: number;
  time_ms: number;
  /**
   * The cards that its moves cost, once it has been reviewed.
   */
  lost: number | null;
};
export type Race = {
  type: "race";
  result: Result;
  /**
   * By player: (milliseconds, cards home).
   */
  curves: {
    [k: string]: [number, number][];
  };
  /**
   * By player, where the race was rated.
   */
  ratings: {
    [k: string]: RatingChange;
  };
  /**
   * By the operator, so that it counts for no board or rating.
   */
  struck: boolean;
  /**
   * The reader's run in it can be sent as a challenge.
   */
  may_challenge: boolean;
  /**
   * Who won, in the reader's language.
   */
  headline: string;
  /**
   * Whether it was ranked, and if not, why.
   */
  notes: string[];
};
export type Result = {
  type: "result";
  /**
   * In the reply to a stranger's `race`, empty while the room is open and unlisted.
   */
  room: string;
  race: string;
  seed: string | null;
  ranked: boolean;
  standings: Standing[];
  proven: boolean;
  rules: Required<Rules>;
  target: number;
  /**
   * Its tournament has set it aside, and it counts nowhere.
   */
  void: boolean;
  /**
   * An organiser has changed its places.
   */
  corrected: boolean;
  /**
   * Their tournament gives them no place.
   */
  absent: string[];
  /**
   * It is counted once the solver has checked it: see `ruling`.
   */
  awaits_check: boolean;
};
export type Record = {
  type: "record";
  record: GameRecord;
  start: Position;
};
/**
 * What a replay needs of a record.
 */
export type GameRecord = {
  moves: string[];
  times?: number[] | null;
};
/**
 * A result that was already sent has changed: by its tournament, by a check, or by the operator.
 */
export type Ruling = {
  type: "ruling";
  result: Result;
};
export type Ack = {
  type: "ack";
  race: string;
  seq: number;
  home: number;
  state: "waiting" | "playing" | "won" | "stuck" | "stopped" | "timed_out";
  position?: Position | null;
};
export type Board = {
  type: "board";
  room: string;
  race: string;
  position: Position;
  seq: number;
  elapsed_ms: number;
  remaining_ms: number;
  /**
   * Under `undo`: the first position.
   */
  start: Position | null;
  /**
   * Under `undo`: the moves so far.
   */
  moves: string[];
  /**
   * In a practice with no card face down.
   */
  practice: PracticeSoFar | null;
};
/**
 * With the board, it is all that a client needs to play on with no server.
 */
export type PracticeSoFar = {
  seed: string;
  times: number[];
  given_moves: number;
  hinted: boolean;
  /**
   * It came by `practice_resume`, which finished another game.
   */
  displaced: boolean;
};
export type Chat = {
  type: "chat";
  room: string;
  number: number;
  player: Person;
  text: string;
  /**
   * In a club night's chat: one of its editions.
   */
  tournament: string | null;
};
/**
 * Lines have been taken out of a room's chat. Show no others than these, and those that follow.
 */
export type ChatKept = {
  type: "chat_kept";
  room: string;
  numbers: number[];
};
/**
 * How the running race has gone so far. `progress` continues it.
 */
export type Course = {
  type: "course";
  race: string;
  elapsed_ms: number;
  /**
   * By listed player: (milliseconds, their new best).
   */
  curves: {
    [k: string]: [number, number][];
  };
};
export type Left = {
  type: "left";
  room: string;
};
export type OwnRun = {
  type: "own_run";
  race: string;
  /**
   * As the player saw them: at the start, and after each move.
   */
  positions: Position[];
  moves: string[];
  times: number[];
};
export type Peek = {
  type: "peek";
  player: string;
  position: Position;
  /**
   * Under `open_boards`.
   */
  race: string | null;
  /**
   * Under `open_boards`: their row, as of this position.
   */
  racer: Player | null;
  /**
   * No player was asked for, so the next may be another's.
   */
  follows_lead: boolean;
};
export type Player = {
  id: string;
  name: string;
  ready: boolean;
  connected: boolean;
  state: "waiting" | "playing" | "won" | "stuck" | "stopped" | "timed_out";
  home: number;
  best: number;
  moves: number;
  reshuffles: number;
  /**
   * When it was reached. Of two equal bests, the earlier leads.
   */
  best_ms: number | null;
  bot: boolean;
  /**
   * Of a bot that the server plays.
   */
  level: "beginner" | "novice" | "easy" | "steady" | "medium" | "strong" | "hard" | null;
  score: number;
  /**
   * Somebody who has finished is looking at this board.
   */
  watched: boolean;
};
export type Progress = {
  type: "progress";
  race: string;
  players: Player[];
  /**
   * In a large room, when the receiver's has changed.
   */
  near?: Near | null;
};
/**
 * A racer's own place in a room that is too large to list.
 */
export type Near = {
  place: number;
  ahead: Player | null;
  behind: Player | null;
};
export type Refused = {
  type: "refused";
  race: string | null;
  seq: number;
  code: string;
  message: string;
  reason: string | null;
};
export type Room = {
  type: "room";
  room: string;
  phase: "lobby" | "countdown" | "running" | "finished";
  race: string;
  host: string | null;
  settings: RoomSettings;
  remaining_ms: number | null;
  last_result: Result | null;
  player_count: number;
  players: Player[];
  kind: "casual" | "tournament" | "daily" | "challenge" | "practice" | "quick";
  /**
   * The way to play that its settings amount to.
   */
  mode: "easy" | "sprint" | "standard" | "dash" | null;
  tournament: string | null;
  /**
   * ISO 8601. The player's one attempt ends by then.
   */
  deadline: string | null;
  /**
   * Of a daily deal.
   */
  day: string | null;
  /**
   * The challenge that is being attempted.
   */
  challenge: string | null;
  /**
   * It is not the player's first attempt at that, so it is practice.
   */
  retry: boolean;
  /**
   * The run will be sent to the player's challenger.
   */
  challenges_back: boolean;
  latecomers: Person[];
  muted: string[];
  paused: boolean;
  /**
   * A known deal, open boards or a bot keeps it from being ranked.
   */
  practice: boolean;
  deal: "ready" | "looking" | "not_found";
  proven: boolean;
  /**
   * A chosen seed is in force, even if `settings` hides it.
   */
  seeded: boolean;
  /**
   * The racer whose board those who have finished may see.
   */
  may_peek: string | null;
  /**
   * The host has asked to start, and the deal is still sought.
   */
  starting: boolean;
  /**
   * For the host: runs faster than a person can play.
   */
  flagged: string[];
  you: You;
};
export type RoomSettings = {
  rules: Required<Rules>;
  target: number;
  seed: string | null;
  winnable: boolean;
  time_limit: number;
  grace: number;
  countdown: number;
  max_players: number;
  listed: boolean;
  open_boards: boolean;
};
/**
 * The receiver's part in a room. The sentences are in their language.
 */
export type You = {
  /**
   * What to show. A `result` stays until they move on.
   */
  stage: "lobby" | "countdown" | "racing" | "waiting" | "watching" | "result";
  /**
   * The types of request that they can make in this room now.
   */
  may: string[];
  /**
   * What to put before them, the likeliest first.
   */
  offers: (
    | "join"
    | "ready"
    | "unready"
    | "start"
    | "configure"
    | "add_bot"
    | "invite"
    | "stop"
    | "finish"
    | "peek"
    | "own_run"
    | "practise"
    | "end"
    | "rematch"
    | "next_bot"
    | "lobby"
    | "race_again"
    | "challenge_back"
    | "compare"
    | "review"
    | "chains"
    | "replay"
    | "challenge"
    | "leave"
    | string
  )[];
  /**
   * From when no further move can change it.
   */
  outcome: "won" | "tied" | "lost" | null;
  headline: string;
  /**
   * What else they should know just now, the weightiest first.
   */
  notes: string[];
  /**
   * Before a race: its clock, its deal, and what it counts for.
   */
  terms: string[];
  /**
   * Whom `kick` would take.
   */
  removable: string[];
  /**
   * The level above the bot that they have beaten.
   */
  next_bot: "beginner" | "novice" | "easy" | "steady" | "medium" | "strong" | "hard" | null;
  near: Near | null;
};
export type Rooms = {
  type: "rooms";
  rooms: OpenRoom[];
};
export type OpenRoom = {
  room: string;
  host: string;
  phase: "lobby" | "countdown" | "running" | "finished";
  player_count: number;
  settings: RoomSettings;
};
export type Seats = {
  type: "seats";
  seats: HeldSeat[];
};
export type HeldSeat = {
  room: string;
  race: string;
  phase: "lobby" | "countdown" | "running" | "finished";
  tournament: string | null;
  player_count: number;
  kind: "casual" | "tournament" | "daily" | "challenge" | "practice" | "quick";
  mode: "easy" | "sprint" | "standard" | "dash" | null;
  /**
   * Up to three.
   */
  rivals: Person[];
  deadline: string | null;
  /**
   * The player's run is open, or about to begin.
   */
  racing: boolean;
  /**
   * One of the player's windows or devices is in the seat now.
   */
  attended: boolean;
};
export type Unseated = {
  type: "unseated";
  room: string;
  reason: "replaced" | "kicked" | "banned" | "closed" | "moved";
};
export type Error = {
  type: "error";
  code: string;
  message: string;
  suggestion?: string | null;
  /**
   * Of an organiser's `confirm`, to send back as `agreed`.
   */
  tag: string | null;
};
/**
 * From the operator to everyone. It comes again with each `hello` or `visit` while it lasts.
 */
export type Notice = {
  type: "notice";
  number: number;
  /**
   * Empty when the notice is withdrawn.
   */
  text: string;
  remaining_ms: number;
};
export type Overview = {
  type: "overview";
  rooms: HeldSeat[];
  tournaments: OwnTournament[];
  /**
   * The sender's own.
   */
  challenges: ChallengeState[];
  /**
   * Sent back to the sender, and not yet attempted.
   */
  challenged: ChallengeState[];
  daily: DailyState;
  online: number;
  waiting: number;
  /**
   * By way to play: those of them whom you could race.
   */
  waiting_for: {
    [k: string]: number;
  };
  racing: number;
  /**
   * Those that the sender has attempted lately.
   */
  answered: ChallengeState[];
  /**
   * One for each address, the weightiest first.
   */
  calls: Call[];
  /**
   * The sender's rung on the ladder of bots.
   */
  bot_level: "beginner" | "novice" | "easy" | "steady" | "medium" | "strong" | "hard" | null;
  /**
   * The way that the sender last played.
   */
  last_mode: "easy" | "sprint" | "standard" | "dash" | null;
  /**
   * Rating that recounts have given, until the sender reads their `profile`.
   */
  refund: number;
};
export type OwnTournament = {
  tournament: string;
  name: string;
  phase: "open" | "running" | "finished";
  round: number;
  organises: boolean;
  plays: boolean;
  /**
   * They play once they join.
   */
  invited: boolean;
  league: boolean;
  cancelled: boolean;
  paused: boolean;
  /**
   * Their room in this round is open.
   */
  to_play: boolean;
  /**
   * Their latest in the latest round.
   */
  room: string | null;
  /**
   * Of a league's open round.
   */
  deadline: string | null;
  starts_at: string | null;
  /**
   * It starts soon, or is on and can still be joined.
   */
  is_near: boolean;
};
export type ChallengeState = {
  challenge: string;
  challenger: Standing;
  rules: Required<Rules>;
  target: number;
  mode: "easy" | "sprint" | "standard" | "dash" | null;
  /**
   * The best first. Only for those who have played the deal.
   */
  attempts: Attempt[];
  attempt_count: number;
  /**
   * For the challenger: attempts since they last asked `challenge_info`.
   */
  unseen: number;
  own: Attempt | null;
  challenged_back: boolean;
  /**
   * For the challenger, if it was sent to one player.
   */
  to: Person | null;
};
export type DailyState = {
  day: string;
  today: string;
  /**
   * Until the next deal, when today's is unsealed.
   */
  next_ms: number;
  /**
   * What a run that began now would have.
   */
  time_limit_ms: number;
  players: number;
  /**
   * How many brought home 0 to 11 cards, 12 to 23 and so on, and last all 96.
   */
  spread: number[];
  own: DailyRun | null;
  /**
   * Days in a row that the sender has played, up to yesterday or today.
   */
  streak: number;
  /**
   * Once the day is over.
   */
  seed: string | null;
};
/**
 * Something that is waiting for the player.
 */
export type Call = {
  kind: "race" | "result" | "lobby" | "round" | "league" | "tournament" | "challenge" | "answer" | "rating";
  /**
   * `r` for a room, `t` for a tournament, `c` for a challenge, `u` for a profile.
   */
  page: string;
  code: string;
  /**
   * In the receiver's language.
   */
  text: string;
  /**
   * It is worth a sound.
   */
  urgent: boolean;
  deadline: string | null;
};
export type Pong = {
  type: "pong";
};
export type Status = {
  type: "status";
  available: boolean;
};
export type Visit = {
  public_url: string | null;
  /**
   * For a client on the server's computer: its LAN address.
   */
  network_url: string | null;
  /**
   * Whether this server finds winnable deals and seats bots.
   */
  solver: boolean;
  /**
   * A new name needs an invitation, and a visitor reads nothing.
   */
  private: boolean;
  /**
   * How to reach the operator, in their own words.
   */
  contact: string | null;
  /**
   * It keeps its data in Redis, so it may have other nodes.
   */
  clustered: boolean;
  /**
   * It sends notifications by Web Push.
   */
  pushes: boolean;
  /**
   * Names the page that this server gives to browsers.
   */
  build: string | null;
  type: "visit";
  /**
   * A cookie came, so try a `hello` with no credential.
   */
  remembered: boolean;
  /**
   * The one in that cookie, which may not be known here.
   */
  token: string | null;
};
export type Welcome = {
  public_url: string | null;
  /**
   * For a client on the server's computer: its LAN address.
   */
  network_url: string | null;
  /**
   * Whether this server finds winnable deals and seats bots.
   */
  solver: boolean;
  /**
   * A new name needs an invitation, and a visitor reads nothing.
   */
  private: boolean;
  /**
   * How to reach the operator, in their own words.
   */
  contact: string | null;
  /**
   * It keeps its data in Redis, so it may have other nodes.
   */
  clustered: boolean;
  /**
   * It sends notifications by Web Push.
   */
  pushes: boolean;
  /**
   * Names the page that this server gives to browsers.
   */
  build: string | null;
  type: "welcome";
  player: Person;
  token: string;
  active: string[];
  /**
   * The player has a recovery key.
   */
  has_key: boolean;
};
export type Hint = {
  type: "hint";
  race: string;
  /**
   * It is for the position after this many moves.
   */
  seq: number;
  /**
   * Null if the solver found no way to get another card home.
   */
  move: string | null;
  /**
   * How many cards the solver's line brings home.
   */
  home: number;
};
export type Review = {
  type: "review";
  /**
   * The most cards home that the solver found: at first, and after each move.
   */
  reachable: number[];
  turning_points: TurningPoint[];
  /**
   * Where this run and the winner's last had one table.
   */
  parting: Parting | null;
  /**
   * Ask again until it is 1.
   */
  progress: number;
};
export type TurningPoint = {
  /**
   * Counted from 1.
   */
  move: number;
  played: string;
  better: string;
  cost: number;
  /**
   * How the solver goes on, from `better`.
   */
  line: string[];
};
export type Parting = {
  winner: Person;
  move: number;
  played: string;
  theirs: string;
};
export type Export = {
  type: "tournament_export";
  /**
   * One part of the file; join the parts in order.
   */
  text: string;
  more: boolean;
};
export type Muted = {
  type: "tournament_muted";
  players: Person[];
};
export type PastRound = {
  type: "tournament_round";
  round: number;
  matches: PastMatch[];
};
export type PastMatch = {
  /**
   * The best first.
   */
  players: MatchResult[];
  bye: boolean;
  /**
   * False if the tournament was cancelled first.
   */
  decided: boolean;
  corrected: boolean;
};
export type MatchResult = {
  id: string;
  name: string;
  /**
   * In the match; null for somebody who was absent or sat out.
   */
  place: number | null;
  points: number;
  /**
   * As played, whatever was corrected. Null if they made no move.
   */
  games: (GameScore | null)[];
  /**
   * They left the tournament, or were removed, before it was decided.
   */
  forfeit: boolean;
  /**
   * In a round robin: who had left, or not yet entered.
   */
  walkover: Person | null;
};
export type GameScore = {
  home: number;
  time_ms: number;
};
export type Report = {
  type: "tournament_report";
  tournament: Tournament;
  tie_breaks: {
    [k: string]: TieBreak[];
  };
  /**
   * By player: why a figure in their sums is not an opponent's points in the table.
   */
  tie_break_notes: {
    [k: string]: string[];
  };
  log: LogLine[];
};
export type Tournament = {
  type: "tournament";
  tournament: string;
  name: string;
  format: "series" | "swiss" | "knockout" | "round_robin";
  phase: "open" | "running" | "finished";
  round: number;
  rounds: number;
  remaining_ms: number | null;
  room: string | null;
  standings: Placing[];
  matches: Match[];
  step: "registration" | "preparing" | "check_in" | "racing" | "break" | "over";
  options: Options;
  settings: RoomSettings;
  organisers: Person[];
  /**
   * They asked to join, and wait. Like entrants, they show to everyone.
   */
  applicants: Person[];
  /**
   * Admitted before they asked. They enter by joining.
   */
  invited: Person[];
  paused: boolean;
  cancelled: boolean;
  /**
   * No winnable deal was found; `tournament_next` looks again.
   */
  stalled: boolean;
  announcement: string | null;
  /**
   * Rises with each, even if its words are the same.
   */
  announcement_number: number;
  /**
   * As `remaining_ms`, but for matches with no `extra_ms`.
   */
  common_ms: number | null;
  /**
   * By number of players: the longest the event can last.
   */
  longest_ms: {
    [k: string]: number;
  };
  /**
   * ISO 8601. When a league's open round closes.
   */
  deadline: string | null;
  champions: string[];
  /**
   * The earlier ones of its season, the first first.
   */
  editions: string[];
  next_edition: string | null;
  /**
   * The `room` of a club night's `chat` lines, in every edition.
   */
  chat: string | null;
  /**
   * If it repeats: a code that stands for the latest edition.
   */
  lasting: string | null;
  you: OwnPart;
  /**
   * Rises with each round, further game and rerun.
   */
  leg: number;
  /**
   * How many rounds `tournament_round` can show.
   */
  rounds_over: number;
  /**
   * Of a league's open round, for those who have played it.
   */
  scores: LeagueScore[];
  /**
   * Names what this frame's lists hold.
   */
  version?: string | null;
  /**
   * The lists hold only changes to this `version`.
   */
  base?: string | null;
  /**
   * By list, the runs of `base` that stay: [fresh, start, count, shift].
   */
  kept?: {
    [k: string]: number[][];
  };
};
export type Placing = {
  id: string;
  name: string;
  place: number;
  points: number;
  status: "active" | "resting" | "withdrawn" | "disqualified" | "applied";
  rounds: (number | null)[];
  bot: boolean;
  /**
   * Rounds that do not count: the worst, or those set aside.
   */
  dropped: number[];
};
export type Match = {
  round: number;
  room: string | null;
  players: string[];
  finished: boolean;
  race: string | null;
  void: boolean;
  /**
   * In a knockout: the match's position in its round.
   */
  slot: number | null;
  winner: string | null;
  /**
   * In a best of several: the games that each player has won so far.
   */
  wins: number[];
  /**
   * For a player with no opponent. A `rest` scores nothing.
   */
  alone: "bye" | "walkover" | "rest" | null;
  /**
   * While it is open: time that it was given, and the others were not.
   */
  extra_ms: number;
};
export type Options = {
  rounds: number | null;
  check_in: number;
  auto_advance: number | null;
  registration: boolean;
  drop: number;
  finalists: number;
  best_of: number;
  seeding: "rating" | "roster";
  window: number | null;
  starts_at: string | null;
  season_best: number | null;
  zone: string | null;
  drop_in: boolean;
  repeat: "daily" | "weekly" | null;
};
/**
 * The receiver's part in a tournament.
 */
export type OwnPart = {
  /**
   * Sentences in their language, the weightiest first.
   */
  notices: string[];
  /**
   * Notices for the table too: reruns, extensions, a match's score.
   */
  news: string[];
  may_join: boolean;
  may_withdraw: boolean;
  /**
   * Their `room` is open, and they are expected there.
   */
  to_play: boolean;
  /**
   * For organisers, if it has one.
   */
  webhook: Webhook | null;
};
export type Webhook = {
  chat: "discord" | "slack";
  state: "untried" | "testing" | "working" | "failing" | "stopped";
  /**
   * The state as a sentence.
   */
  text: string;
};
export type LeagueScore = {
  id: string;
  home: number;
  time_ms: number;
};
export type TieBreak = {
  name: "games_won" | "cards_home" | "time_ms" | "buchholz" | "sonneborn_berger";
  value: number;
  working: string;
};
export type LogLine = {
  round: number;
  when: string;
  by: string;
  act: string;
  detail: string;
  reason: string;
  number: number;
  /**
   * The line as a sentence in the reader's language, without the reason.
   */
  text: string;
  undone: boolean;
  may_undo: boolean;
  /**
   * Of a held run.
   */
  race: string | null;
  /**
   * Whose run that is.
   */
  racer: string | null;
};
export type RoundRooms = {
  type: "tournament_rooms";
  round: number;
  rooms: RoundRoom[];
};
export type RoundRoom = {
  room: string;
  open: boolean;
  remaining_ms: number | null;
  players: Attendance[];
};
export type Attendance = {
  id: string;
  name: string;
  presence: "expected" | "absent" | "checked_in" | "playing" | "away" | "finished" | "out";
  /**
   * Null before the start, in a league, and for an earlier game of the round.
   */
  home: number | null;
  /**
   * When they reached `home`.
   */
  time_ms: number | null;
};
export type Season = {
  type: "tournament_season";
  editions: string[];
  /**
   * Of the editions.
   */
  names: string[];
  /**
   * Of the editions, where they had a start time.
   */
  starts: (string | null)[];
  /**
   * Of the editions.
   */
  winners: Person[][];
  /**
   * The last edition of the season before.
   */
  earlier_season: string | null;
  best: number | null;
  /**
   * `rounds` holds the points of each edition.
   */
  standings: Placing[];
};
export type Tournaments = {
  type: "tournaments";
  tournaments: OwnTournament[];
};
export type ChatPost = {
  type: "tournament_post";
  text: string;
};
