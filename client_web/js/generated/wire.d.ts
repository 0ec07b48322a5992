// Made from the Python models by `python -m crescent_shared.protocol.generate`. Do not edit.
declare namespace Wire {
  /** A value that a later server may send. Unlike `string`, it leaves the known values beside it visible. */
  type Later = string & {};
  /** What a field of a request admits. */
  type Field<Value> = {
    kind: "boolean" | "integer" | "string" | "array" | "object";
    default?: Value;
    required?: true;
    nullable?: true;
    least?: number;
    most?: number;
    longest?: number;
    choices?: Value[];
  };
  type FieldsOf<Model> = { [Name in keyof Model]-?: Field<Exclude<Model[Name], undefined>> };
  type Fields<Type extends keyof Requests> = Requests[Type]["fields"];
  type ReplyTo<Type extends keyof Requests> = Requests[Type]["reply"];
  type Code =
    | "bad_frame"
    | "bad_protocol"
    | "hello_first"
    | "bad_settings"
    | "bad_roster"
    | "ambiguous"
    | "confirm"
    | "bad_name"
    | "name_taken"
    | "bad_token"
    | "banned"
    | "no_invitation"
    | "blocked"
    | "no_such_room"
    | "no_such_tournament"
    | "no_such_race"
    | "no_such_player"
    | "no_such_challenge"
    | "not_host"
    | "not_seated"
    | "replaced"
    | "room_full"
    | "muted"
    | "played"
    | "wrong_phase"
    | "not_ready"
    | "sealed"
    | "no_deal"
    | "limit"
    | "unavailable"
    | "bad_move"
    | "illegal_move"
    | "out_of_order"
    | "seq_conflict"
    | "run_over"
    | "race_over";
  type Illegal =
    | "empty_source"
    | "empty_target"
    | "first_card"
    | "foundation_complete"
    | "game_over"
    | "no_reshuffles"
    | "no_take_back"
    | "no_transfer"
    | "no_undo"
    | "not_neighbour"
    | "not_next"
    | "nothing_to_undo"
    | "same_place"
    | "unseen_card"
    | "wrong_suit";
  type LocalCode =
    | "bad_command"
    | "bad_invitation"
    | "bad_record"
    | "bad_result"
    | "bad_server"
    | "cancelled"
    | "cannot_save"
    | "choose_foundation"
    | "damaged_file"
    | "no_collect"
    | "no_game"
    | "no_name"
    | "no_server"
    | "no_solver"
    | "too_large"
    | "unreachable"
    | "unreadable";
  type Phase =
    | "lobby"
    | "countdown"
    | "running"
    | "finished";
  type RunState =
    | "waiting"
    | "playing"
    | "won"
    | "stuck"
    | "stopped"
    | "timed_out";
  type RoomKind =
    | "casual"
    | "tournament"
    | "daily"
    | "challenge"
    | "practice"
    | "quick";
  type Outcome =
    | "won"
    | "tied"
    | "lost"
    | "alone"
    | "void";
  type DealState =
    | "ready"
    | "looking"
    | "not_found";
  type UnseatReason =
    | "replaced"
    | "kicked"
    | "banned"
    | "closed"
    | "moved";
  type ModeName =
    | "easy"
    | "sprint"
    | "standard";
  type BotLevel =
    | "beginner"
    | "novice"
    | "easy"
    | "steady"
    | "medium"
    | "strong"
    | "hard";
  type BoardName =
    | "rating"
    | "wins"
    | "fastest"
    | "daily";
  type FormatName =
    | "series"
    | "swiss"
    | "knockout"
    | "round_robin";
  type Seeding =
    | "rating"
    | "roster";
  type TournamentPhase =
    | "open"
    | "running"
    | "finished";
  type Step =
    | "registration"
    | "preparing"
    | "check_in"
    | "racing"
    | "break"
    | "over";
  type EntryStatus =
    | "active"
    | "resting"
    | "withdrawn"
    | "disqualified"
    | "applied";
  type TieBreakName =
    | "games_won"
    | "cards_home"
    | "time_ms"
    | "buchholz"
    | "sonneborn_berger";
  type Schedule =
    | "live"
    | "league";
  type Presence =
    | "expected"
    | "absent"
    | "checked_in"
    | "playing"
    | "away"
    | "finished"
    | "out";
  type RosterDoubt =
    | "columns"
    | "first_line"
    | "last_line"
    | "skip_lines"
    | "repeats"
    | "encoding"
    | "sheet";
  type Repeats =
    | "once"
    | "namesakes";
  type Act =
    | "tournament_next"
    | "tournament_roster"
    | "tournament_invite"
    | "tournament_configure"
    | "tournament_pause"
    | "tournament_admit"
    | "tournament_withdraw"
    | "tournament_disqualify"
    | "tournament_correct"
    | "tournament_rerun"
    | "tournament_extend"
    | "tournament_organiser"
    | "tournament_announce"
    | "tournament_cancel"
    | "tournament_start"
    | "tournament_close"
    | "tournament_undo"
    | "tournament_organiser_remove"
    | "tournament_invite_unused";
  type Message =
    | Error
    | Welcome
    | Visit
    | Pong
    | Status
    | Link
    | Recovery
    | Account
    | OwnData
    | SignedOut
    | Erased
    | Reported
    | Notice
    | Result
    | Ruling
    | Room
    | Board
    | Ack
    | Refused
    | Progress
    | Peek
    | OwnRun
    | Hint
    | Review
    | Unseated
    | Left
    | Chat
    | Rooms
    | Seats
    | Overview
    | Queued
    | DailyInfo
    | Challenge
    | ChallengeInfo
    | Record
    | Race
    | Leaderboard
    | Stats
    | History
    | Profile
    | Tournament
    | Report
    | Invitations
    | Export
    | Tournaments
    | RoundRooms
    | PastRound
    | Season
    | RosterRead
    | QrCodes
    | Links
    | PersonalLink;
  type Error = {
    type: "error";
    code: string;
    message: string;
    suggestion: string | null;
  };
  type Welcome = {
    public_url: string | null;
    network_url: string | null;
    solver: boolean;
    private: boolean;
    contact: string | null;
    clustered: boolean;
    build: string | null;
    type: "welcome";
    player: Person;
    token: string;
    active: Array<string>;
    has_key: boolean;
  };
  type Person = {
    id: string;
    name: string;
  };
  type Visit = {
    public_url: string | null;
    network_url: string | null;
    solver: boolean;
    private: boolean;
    contact: string | null;
    clustered: boolean;
    build: string | null;
    type: "visit";
    remembered: boolean;
    token: string | null;
  };
  type Pong = {
    type: "pong";
  };
  type Status = {
    type: "status";
    available: boolean;
  };
  type Link = {
    type: "link";
    code: string;
    remaining_ms: number;
  };
  type Recovery = {
    type: "recovery";
    key: string;
  };
  type Account = {
    type: "account";
    player: Person;
    has_key: boolean;
    devices: number;
    blocked: Array<Person>;
    shown_as: string | null;
  };
  type OwnData = {
    type: "own_data";
    text: string;
    more: boolean;
  };
  type SignedOut = {
    type: "signed_out";
  };
  type Erased = {
    type: "erased";
  };
  type Reported = {
    type: "reported";
  };
  type Notice = {
    type: "notice";
    number: number;
    text: string;
    remaining_ms: number;
  };
  type Result = {
    type: "result";
    room: string;
    race: string;
    seed: string | null;
    ranked: boolean;
    standings: Array<Standing>;
    proven: boolean;
    rules: Rules;
    void: boolean;
    corrected: boolean;
  };
  type Standing = {
    id: string;
    name: string;
    place: number;
    state: RunState | Later;
    home: number;
    moves: number;
    time_ms: number | null;
    bot: boolean;
  };
  type Rules = {
    reshuffles: number;
    take_back: boolean;
    wrap: boolean;
    transfer: boolean;
    undo: boolean;
    face_down: boolean;
  };
  type Ruling = {
    type: "ruling";
    result: Result;
  };
  type Room = {
    type: "room";
    room: string;
    phase: Phase | Later;
    race: string;
    host: string | null;
    settings: RoomSettings;
    remaining_ms: number | null;
    last_result: Result | null;
    player_count: number;
    players: Array<Player>;
    kind: RoomKind | Later;
    mode: ModeName | Later | null;
    tournament: string | null;
    deadline: string | null;
    day: string | null;
    challenge: string | null;
    retry: boolean;
    challenges_back: boolean;
    latecomers: Array<Person>;
    muted: Array<string>;
    paused: boolean;
    practice: boolean;
    deal: DealState | Later;
    proven: boolean;
    seeded: boolean;
    may_peek: string | null;
    starting: boolean;
    flagged: Array<string>;
  };
  type RoomSettings = {
    rules: Rules;
    seed: string | null;
    winnable: boolean;
    time_limit: number;
    grace: number;
    countdown: number;
    max_players: number;
    listed: boolean;
  };
  type Player = {
    id: string;
    name: string;
    ready: boolean;
    connected: boolean;
    state: RunState | Later;
    home: number;
    best: number;
    moves: number;
    reshuffles: number;
    bot: boolean;
    level: BotLevel | Later | null;
    score: number;
    watched: boolean;
  };
  type Board = {
    type: "board";
    room: string;
    race: string;
    position: Position;
    seq: number;
    elapsed_ms: number;
    remaining_ms: number;
    start: Position | null;
    moves: Array<string>;
  };
  type Position = {
    piles: Array<string>;
    foundations: { [key: string]: string };
    reshuffles: number;
  };
  type Ack = {
    type: "ack";
    race: string;
    seq: number;
    home: number;
    state: RunState | Later;
    position: Position | null;
  };
  type Refused = {
    type: "refused";
    race: string | null;
    seq: number;
    code: string;
    message: string;
    reason: string | null;
  };
  type Progress = {
    type: "progress";
    race: string;
    players: Array<Player>;
  };
  type Peek = {
    type: "peek";
    player: string;
    position: Position;
  };
  type OwnRun = {
    type: "own_run";
    race: string;
    positions: Array<Position>;
    moves: Array<string>;
    times: Array<number>;
  };
  type Hint = {
    type: "hint";
    race: string;
    seq: number;
    move: string | null;
    home: number;
  };
  type Review = {
    type: "review";
    reachable: Array<number>;
    turning_points: Array<TurningPoint>;
    parting: Parting | null;
    progress: number;
  };
  type TurningPoint = {
    move: number;
    played: string;
    better: string;
    cost: number;
  };
  type Parting = {
    winner: Person;
    move: number;
    played: string;
    theirs: string;
  };
  type Unseated = {
    type: "unseated";
    room: string;
    reason: UnseatReason | Later;
  };
  type Left = {
    type: "left";
    room: string;
  };
  type Chat = {
    type: "chat";
    room: string;
    number: number;
    player: Person;
    text: string;
  };
  type Rooms = {
    type: "rooms";
    rooms: Array<OpenRoom>;
  };
  type OpenRoom = {
    room: string;
    host: string;
    phase: Phase | Later;
    player_count: number;
    settings: RoomSettings;
  };
  type Seats = {
    type: "seats";
    seats: Array<HeldSeat>;
  };
  type HeldSeat = {
    room: string;
    race: string;
    phase: Phase | Later;
    tournament: string | null;
    player_count: number;
    kind: RoomKind | Later;
    mode: ModeName | Later | null;
    rivals: Array<Person>;
    deadline: string | null;
    racing: boolean;
  };
  type Overview = {
    type: "overview";
    rooms: Array<HeldSeat>;
    tournaments: Array<OwnTournament>;
    challenges: Array<ChallengeState>;
    challenged: Array<ChallengeState>;
    daily: DailyState;
    online: number;
    waiting: number;
    waiting_for: { [key: string]: number };
    racing: number;
  };
  type OwnTournament = {
    tournament: string;
    name: string;
    phase: TournamentPhase | Later;
    round: number;
    organises: boolean;
    plays: boolean;
    invited: boolean;
    league: boolean;
    to_play: boolean;
    deadline: string | null;
    starts_at: string | null;
  };
  type ChallengeState = {
    challenge: string;
    challenger: Standing;
    rules: Rules;
    mode: ModeName | Later | null;
    attempts: Array<Attempt>;
    attempt_count: number;
    unseen: number;
    own: Attempt | null;
    challenged_back: boolean;
  };
  type Attempt = {
    id: string;
    name: string;
    place: number;
    state: RunState | Later;
    home: number;
    moves: number;
    time_ms: number | null;
    bot: boolean;
    race: string | null;
  };
  type DailyState = {
    day: string;
    today: string;
    next_ms: number;
    time_limit_ms: number;
    players: number;
    spread: Array<number>;
    own: DailyRun | null;
    streak: number;
    seed: string | null;
  };
  type DailyRun = {
    place: number;
    home: number;
    time_ms: number | null;
    race: string | null;
  };
  type Queued = {
    type: "queued";
    mode: ModeName | Later | null;
    remaining_ms: number | null;
  };
  type DailyInfo = {
    day: string;
    today: string;
    next_ms: number;
    time_limit_ms: number;
    players: number;
    spread: Array<number>;
    own: DailyRun | null;
    streak: number;
    seed: string | null;
    type: "daily_info";
  };
  type Challenge = {
    type: "challenge";
    challenge: string;
  };
  type ChallengeInfo = {
    challenge: string;
    challenger: Standing;
    rules: Rules;
    mode: ModeName | Later | null;
    attempts: Array<Attempt>;
    attempt_count: number;
    unseen: number;
    own: Attempt | null;
    challenged_back: boolean;
    type: "challenge_info";
  };
  type Record = {
    type: "record";
    record: GameRecord;
    start: Position;
  };
  type GameRecord = {
    moves: Array<string>;
    times: Array<number> | null;
  };
  type Race = {
    type: "race";
    result: Result;
    curves: { [key: string]: Array<[number, number]> };
    ratings: { [key: string]: RatingChange };
  };
  type RatingChange = {
    before: number;
    after: number;
  };
  type Leaderboard = {
    type: "leaderboard";
    board: BoardName | Later;
    rows: Array<Rank>;
    you: Rank | null;
    day: string | null;
  };
  type Rank = {
    id: string;
    name: string;
    rank: number;
    value: number;
    time_ms: number | null;
  };
  type Stats = {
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
  };
  type History = {
    type: "history";
    races: Array<PastRace>;
  };
  type PastRace = {
    race: string | null;
    finished: string;
    kind: RoomKind | Later;
    ranked: boolean;
    seed: string | null;
    sealed: boolean;
    rules: Rules;
    player_count: number;
    standing: Standing;
    mode: ModeName | Later | null;
    title: string | null;
    round: number | null;
    day: string | null;
    retry: boolean;
    rivals: Array<Standing>;
    outcome: Outcome | Later;
    corrected: boolean;
    rating: RatingChange | null;
  };
  type Profile = {
    type: "profile";
    stats: Stats;
    ratings: Array<RatingPoint>;
    modes: Array<ModeResults>;
    races: Array<PastRace>;
    score: Score | null;
  };
  type RatingPoint = {
    when: string;
    rating: number;
  };
  type ModeResults = {
    mode: ModeName | Later | null;
    races: number;
    wins: number;
    solved: number;
    cards_home: number;
    best: number;
  };
  type Score = {
    wins: number;
    losses: number;
    ties: number;
  };
  type Tournament = {
    type: "tournament";
    tournament: string;
    name: string;
    format: FormatName | Later;
    phase: TournamentPhase | Later;
    round: number;
    rounds: number;
    remaining_ms: number | null;
    room: string | null;
    standings: Array<Placing>;
    matches: Array<Match>;
    step: Step | Later;
    options: Options;
    settings: RoomSettings;
    organisers: Array<Person>;
    applicants: Array<Person>;
    invited: Array<Person>;
    paused: boolean;
    cancelled: boolean;
    stalled: boolean;
    announcement: string | null;
    longest_ms: { [key: string]: number };
    deadline: string | null;
    champions: Array<string>;
    editions: Array<string>;
    next_edition: string | null;
    you: OwnPart;
    rounds_over: number;
    scores: Array<LeagueScore>;
    version: string | null;
    base: string | null;
    kept: { [key: string]: Array<Array<number>> };
  };
  type Placing = {
    id: string;
    name: string;
    place: number;
    points: number;
    status: EntryStatus | Later;
    rounds: Array<number | null>;
    dropped: Array<number>;
  };
  type Match = {
    round: number;
    room: string | null;
    players: Array<string>;
    finished: boolean;
    race: string | null;
    void: boolean;
    slot: number | null;
    winner: string | null;
  };
  type Options = {
    rounds: number | null;
    check_in: number;
    auto_advance: number | null;
    registration: boolean;
    drop: number;
    finalists: number;
    best_of: number;
    seeding: Seeding | Later;
    window: number | null;
    starts_at: string | null;
    season_best: number | null;
    zone: string | null;
  };
  type OwnPart = {
    notices: Array<string>;
    may_join: boolean;
    may_withdraw: boolean;
    to_play: boolean;
  };
  type LeagueScore = {
    id: string;
    home: number;
    time_ms: number;
  };
  type Report = {
    type: "tournament_report";
    tournament: Tournament;
    tie_breaks: { [key: string]: Array<TieBreak> };
    tie_break_notes: { [key: string]: Array<string> };
    log: Array<LogLine>;
  };
  type TieBreak = {
    name: TieBreakName | Later;
    value: number;
    working: string;
  };
  type LogLine = {
    round: number;
    when: string;
    by: string;
    act: string;
    detail: string;
    reason: string;
    number: number;
    text: string;
    undone: boolean;
    may_undo: boolean;
  };
  type Invitations = {
    type: "tournament_invitations";
    tournament: string;
    invitations: Array<Invitation>;
  };
  type Invitation = {
    id: string;
    name: string;
    code: string;
    tag: string;
  };
  type Export = {
    type: "tournament_export";
    text: string;
    more: boolean;
  };
  type Tournaments = {
    type: "tournaments";
    tournaments: Array<OwnTournament>;
  };
  type RoundRooms = {
    type: "tournament_rooms";
    round: number;
    rooms: Array<RoundRoom>;
  };
  type RoundRoom = {
    room: string;
    open: boolean;
    remaining_ms: number | null;
    players: Array<Attendance>;
  };
  type Attendance = {
    id: string;
    name: string;
    presence: Presence | Later;
    home: number | null;
  };
  type PastRound = {
    type: "tournament_round";
    round: number;
    matches: Array<PastMatch>;
  };
  type PastMatch = {
    players: Array<MatchResult>;
    bye: boolean;
    decided: boolean;
    corrected: boolean;
  };
  type MatchResult = {
    id: string;
    name: string;
    place: number | null;
    points: number;
    games: Array<GameScore | null>;
  };
  type GameScore = {
    home: number;
    time_ms: number;
  };
  type Season = {
    type: "tournament_season";
    editions: Array<string>;
    names: Array<string>;
    best: number | null;
    standings: Array<Placing>;
  };
  type RosterRead = {
    type: "roster_read";
    names: Array<string>;
    all_columns: Array<RosterColumn>;
    sheets: Array<string>;
    encodings: Array<string>;
    columns: Array<number>;
    first_line: number | null;
    last_line: number | null;
    skip_lines: Array<number>;
    repeats: Repeats | null;
    encoding: string | null;
    sheet: number | null;
    doubts: Array<Doubt>;
    problem: string | null;
  };
  type RosterColumn = {
    number: number;
    heading: string;
    samples: Array<string>;
  };
  type Doubt = {
    about: RosterDoubt | Later;
    text: string;
  };
  type QrCodes = {
    type: "qr_codes";
    codes: Array<Array<string>>;
  };
  type Links = {
    type: "tournament_links";
    unused: Array<UnusedLink>;
  };
  type UnusedLink = {
    id: string;
    name: string;
    tag: string;
  };
  type PersonalLink = {
    type: "personal_link";
    name: string;
  };
  type Settings = {
    rules?: Partial<Rules>;
    seed?: string | null;
    winnable?: boolean;
    time_limit?: number;
    grace?: number;
    countdown?: number;
    max_players?: number;
    listed?: boolean;
  };
  type Requests = {
    hello: {
      fields: {
        protocol: number;
        revision?: number;
        name?: string | null;
        token?: string | null;
        code?: string | null;
        key?: string | null;
        invitation?: string | null;
        nonce?: string | null;
        bot?: boolean;
        language?: string;
        window?: string;
        attempt?: number;
      };
      reply: Welcome;
    };
    visit: {
      fields: {
        protocol: number;
        revision?: number;
        language?: string;
      };
      reply: Visit;
    };
    ping: {
      fields: { [name: string]: never };
      reply: Pong;
    };
    link: {
      fields: { [name: string]: never };
      reply: Link;
    };
    recovery: {
      fields: { [name: string]: never };
      reply: Recovery;
    };
    account: {
      fields: { [name: string]: never };
      reply: Account;
    };
    rename: {
      fields: {
        name: string;
      };
      reply: Account;
    };
    sign_out: {
      fields: { [name: string]: never };
      reply: SignedOut;
    };
    sign_out_others: {
      fields: { [name: string]: never };
      reply: Account;
    };
    own_data: {
      fields: {
        part?: number;
      };
      reply: OwnData;
    };
    erase: {
      fields: {
        player: string;
      };
      reply: Erased;
    };
    block: {
      fields: {
        player: string;
        blocked?: boolean;
      };
      reply: Account;
    };
    report: {
      fields: {
        player: string;
        room?: string | null;
        line?: number | null;
        reason?: string;
      };
      reply: Reported;
    };
    create: {
      fields: {
        settings?: Settings | null;
      };
      reply: Room;
    };
    join: {
      fields: {
        room: string;
        resume?: boolean;
      };
      reply: Room;
    };
    watch: {
      fields: {
        room: string;
      };
      reply: Room;
    };
    ready: {
      fields: {
        ready: boolean;
      };
      reply: Room;
    };
    start: {
      fields: {
        force?: boolean;
      };
      reply: Room;
    };
    move: {
      fields: {
        seq: number;
        move: string;
        race?: string | null;
      };
      reply: Ack | Refused;
    };
    stop: {
      fields: {
        race?: string | null;
      };
      reply: Room;
    };
    end: {
      fields: { [name: string]: never };
      reply: Room;
    };
    leave: {
      fields: {
        room?: string | null;
      };
      reply: Left;
    };
    rematch: {
      fields: {
        race?: string | null;
      };
      reply: Room;
    };
    configure: {
      fields: {
        settings: Settings;
      };
      reply: Room;
    };
    kick: {
      fields: {
        player: string;
      };
      reply: Room;
    };
    add_bot: {
      fields: {
        level?: BotLevel;
      };
      reply: Room;
    };
    chat: {
      fields: {
        text: string;
      };
      reply: Chat;
    };
    mute: {
      fields: {
        player: string;
        muted?: boolean;
      };
      reply: Room;
    };
    peek: {
      fields: {
        player: string;
      };
      reply: Peek;
    };
    peek_stop: {
      fields: { [name: string]: never };
      reply: Room;
    };
    own_run: {
      fields: { [name: string]: never };
      reply: OwnRun;
    };
    rooms: {
      fields: { [name: string]: never };
      reply: Rooms;
    };
    seats: {
      fields: { [name: string]: never };
      reply: Seats;
    };
    overview: {
      fields: { [name: string]: never };
      reply: Overview;
    };
    quick: {
      fields: {
        mode: ModeName;
        wait?: number | null;
        level?: BotLevel | null;
      };
      reply: Queued;
    };
    quick_cancel: {
      fields: { [name: string]: never };
      reply: Queued;
    };
    daily_info: {
      fields: {
        day?: string | null;
      };
      reply: DailyInfo;
    };
    daily: {
      fields: { [name: string]: never };
      reply: Room;
    };
    practice: {
      fields: {
        mode?: ModeName;
        settings?: Settings | null;
        anew?: boolean;
      };
      reply: Room;
    };
    practice_again: {
      fields: {
        race?: string | null;
        player?: string | null;
        moves?: number;
      };
      reply: Room;
    };
    hint: {
      fields: { [name: string]: never };
      reply: Hint;
    };
    review: {
      fields: {
        race: string;
        player?: string | null;
      };
      reply: Review;
    };
    challenge: {
      fields: {
        race: string;
      };
      reply: Challenge;
    };
    challenge_info: {
      fields: {
        challenge: string;
      };
      reply: ChallengeInfo;
    };
    accept: {
      fields: {
        challenge: string;
      };
      reply: Room;
    };
    challenge_back: {
      fields: {
        challenge: string;
      };
      reply: Room;
    };
    record: {
      fields: {
        race: string;
        player: string;
      };
      reply: Record;
    };
    race: {
      fields: {
        race: string;
      };
      reply: Race;
    };
    leaderboard: {
      fields: {
        board: BoardName;
        limit?: number;
        offset?: number;
        rules?: Partial<Rules>;
        day?: string | null;
      };
      reply: Leaderboard;
    };
    stats: {
      fields: {
        player?: string | null;
      };
      reply: Stats;
    };
    profile: {
      fields: {
        player?: string | null;
      };
      reply: Profile;
    };
    history: {
      fields: {
        limit?: number;
        offset?: number;
      };
      reply: History;
    };
    tournament_create: {
      fields: {
        rounds?: number | null;
        check_in?: number;
        auto_advance?: number | null;
        registration?: boolean;
        drop?: number;
        finalists?: number;
        best_of?: number;
        seeding?: Seeding;
        window?: number | null;
        starts_at?: string | null;
        season_best?: number | null;
        zone?: string | null;
        name?: string | null;
        format?: FormatName;
        settings?: Settings | null;
        after?: string | null;
      };
      reply: Tournament;
    };
    tournament_join: {
      fields: {
        tournament: string;
        ask_first?: boolean;
      };
      reply: Tournament;
    };
    tournament_watch: {
      fields: {
        tournament: string;
      };
      reply: Tournament;
    };
    tournament_report: {
      fields: {
        tournament: string;
      };
      reply: Report;
    };
    tournament_export: {
      fields: {
        tournament: string;
        format?: "csv" | "json" | "markdown";
        season?: boolean;
        separator?: "," | ";" | "\t";
        part?: number;
      };
      reply: Export;
    };
    tournament_next: {
      fields: {
        tournament: string;
        reason?: string;
        ask_first?: boolean;
        round?: number | null;
      };
      reply: Tournament;
    };
    tournament_roster: {
      fields: {
        tournament: string;
        reason?: string;
        ask_first?: boolean;
        names?: Array<string>;
        file?: string | null;
      };
      reply: Invitations;
    };
    tournament_invite: {
      fields: {
        tournament: string;
        reason?: string;
        ask_first?: boolean;
        player: string;
      };
      reply: Invitations;
    };
    tournament_configure: {
      fields: {
        tournament: string;
        reason?: string;
        ask_first?: boolean;
        rounds?: number | null;
        check_in?: number | null;
        auto_advance?: number | null;
        registration?: boolean | null;
        window?: number | null;
        starts_at?: string | null;
        season_best?: number | null;
        zone?: string | null;
      };
      reply: Tournament;
    };
    tournament_pause: {
      fields: {
        tournament: string;
        reason?: string;
        ask_first?: boolean;
        paused?: boolean;
      };
      reply: Tournament;
    };
    tournament_admit: {
      fields: {
        tournament: string;
        reason?: string;
        ask_first?: boolean;
        player: string;
      };
      reply: Tournament;
    };
    tournament_withdraw: {
      fields: {
        tournament: string;
        reason?: string;
        ask_first?: boolean;
        player?: string | null;
      };
      reply: Tournament;
    };
    tournament_disqualify: {
      fields: {
        tournament: string;
        reason?: string;
        ask_first?: boolean;
        player: string;
      };
      reply: Tournament;
    };
    tournament_correct: {
      fields: {
        tournament: string;
        reason?: string;
        ask_first?: boolean;
        round: number;
        player: string;
        place: number | null;
        tied?: boolean;
      };
      reply: Tournament;
    };
    tournament_rerun: {
      fields: {
        tournament: string;
        reason?: string;
        ask_first?: boolean;
      };
      reply: Tournament;
    };
    tournament_extend: {
      fields: {
        tournament: string;
        reason?: string;
        ask_first?: boolean;
        seconds: number;
        room?: string | null;
      };
      reply: Tournament;
    };
    tournament_organiser: {
      fields: {
        tournament: string;
        reason?: string;
        ask_first?: boolean;
        player: string;
      };
      reply: Tournament;
    };
    tournament_announce: {
      fields: {
        tournament: string;
        reason?: string;
        ask_first?: boolean;
        text: string;
      };
      reply: Tournament;
    };
    tournament_cancel: {
      fields: {
        tournament: string;
        reason?: string;
        ask_first?: boolean;
      };
      reply: Tournament;
    };
    tournament_start: {
      fields: {
        tournament: string;
        reason?: string;
        ask_first?: boolean;
      };
      reply: Tournament;
    };
    tournament_close: {
      fields: {
        tournament: string;
        reason?: string;
        ask_first?: boolean;
        round?: number | null;
      };
      reply: Tournament;
    };
    tournament_undo: {
      fields: {
        tournament: string;
        reason?: string;
        ask_first?: boolean;
        line?: number | null;
      };
      reply: Tournament;
    };
    tournament_organiser_remove: {
      fields: {
        tournament: string;
        reason?: string;
        ask_first?: boolean;
        player: string;
      };
      reply: Tournament;
    };
    tournament_invite_unused: {
      fields: {
        tournament: string;
        reason?: string;
        ask_first?: boolean;
      };
      reply: Invitations;
    };
    tournament_links: {
      fields: {
        tournament: string;
      };
      reply: Links;
    };
    tournament_claim: {
      fields: {
        tournament: string;
        code: string;
      };
      reply: Tournament;
    };
    personal_link: {
      fields: {
        code: string;
      };
      reply: PersonalLink;
    };
    tournament_rooms: {
      fields: {
        tournament: string;
      };
      reply: RoundRooms;
    };
    tournament_round: {
      fields: {
        tournament: string;
        round?: number | null;
      };
      reply: PastRound;
    };
    tournament_season: {
      fields: {
        tournament: string;
        best?: number | null;
      };
      reply: Season;
    };
    tournaments: {
      fields: { [name: string]: never };
      reply: Tournaments;
    };
    roster_read: {
      fields: {
        file: string;
        columns?: Array<number>;
        first_line?: number | null;
        last_line?: number | null;
        skip_lines?: Array<number> | null;
        repeats?: Repeats | null;
        encoding?: string | null;
        sheet?: number | null;
      };
      reply: RosterRead;
    };
    qr_codes: {
      fields: {
        links: Array<string>;
      };
      reply: QrCodes;
    };
  };
}
