// The parts of the protocol that the page reads. docs/protocol.schema.json has all of it.
type Rules = {
  reshuffles: number;
  take_back: boolean;
  wrap: boolean;
  transfer: boolean;
  undo: boolean;
  face_down: boolean;
};
type Settings = {
  rules: Rules;
  seed: string | null;
  winnable: boolean;
  time_limit: number;
  grace: number;
  countdown: number;
  max_players: number;
  listed: boolean;
};
type WirePosition = { piles: string[]; foundations: Record<string, string>; reshuffles: number };
type Game = {
  rules: Rules;
  piles: string[][];
  foundations: Record<string, string>;
  reshuffles: number;
  previous: Game | null;
};
type Person = { id: string; name: string; bot?: boolean };
type Player = Person & {
  ready: boolean;
  connected: boolean;
  state: string;
  home: number;
  best: number;
  moves: number;
  score: number;
};
type Standing = Person & { place: number; state: string; home: number; moves: number; time_ms: number | null };
type Result = {
  race: string;
  seed: string | null;
  ranked: boolean;
  proven: boolean;
  rules: Rules;
  standings: Standing[];
};
type Curves = Record<string, [number, number][]>;
type Room = {
  room: string;
  phase: string;
  race: string;
  host: string | null;
  settings: Settings;
  remaining_ms: number | null;
  player_count: number;
  players: Player[];
  kind: string;
  tournament: string | null;
  latecomers: Person[];
  muted: string[];
  paused: boolean;
  practice: boolean;
  deal: string;
  proven: boolean;
  starting: boolean;
  flagged: string[];
};
type Placing = Person & { place: number; points: number; status: string; rounds: (number | null)[]; dropped: number[] };
type Match = {
  round: number;
  room: string | null;
  players: string[];
  finished: boolean;
  void: boolean;
  slot: number | null;
  winner: string | null;
};
type Tournament = {
  tournament: string;
  name: string;
  format: string;
  phase: string;
  round: number;
  rounds: number;
  remaining_ms: number | null;
  room: string | null;
  standings: Placing[];
  matches: Match[];
  step: string;
  organisers: Person[];
  applicants: Person[];
  invited: Person[];
  options: { rounds: number | null; check_in: number; auto_advance: number | null; registration: boolean };
  settings: Settings;
  paused: boolean;
  cancelled: boolean;
  stalled: boolean;
  announcement: string | null;
  longest_ms: Record<string, number>;
};
// biome-ignore lint/suspicious/noExplicitAny: a frame is JSON, read by the handler for its type
type Frame = Record<string, any>;
type View = import("preact").ComponentChildren;
