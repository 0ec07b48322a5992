// The protocol's types, which every module can name as `Wire.Room` and the like.
import type * as Made from "./generated/messages.js";
import type { Act, ReplyTypes } from "./generated/protocol.js";

export as namespace Wire;
export * from "./generated/messages.js";

export type { Act };
export type Message = Made.ServerMessage;
export type Rules = Required<Made.Rules>;

/** `{}` would admit any field. */
type Exact<Given> = keyof Given extends never ? Record<string, never> : Given;
export type Requests = {
  [Request in Made.ClientMessage as Request["type"]]: {
    fields: Exact<Omit<Request, "type">>;
    reply: Extract<Message, { type: ReplyTypes[Request["type"]] }>;
  };
};
export type Fields<Type extends keyof Requests> = Requests[Type]["fields"];
export type ReplyTo<Type extends keyof Requests> = Requests[Type]["reply"];

/** What a field of a request admits. */
export type Field<Value> = {
  kind: "boolean" | "integer" | "string" | "array" | "object";
  default?: Value;
  required?: true;
  nullable?: true;
  least?: number;
  most?: number;
  longest?: number;
  choices?: Value[];
};
export type FieldsOf<Model> = { [Name in keyof Model]-?: Field<Exclude<Model[Name], undefined>> };

export type BoardName = Made.Leaderboard["board"];
export type BotLevel = NonNullable<Made.Player["level"]>;
export type DealState = Made.Room["deal"];
export type EntryStatus = Made.Placing["status"];
export type FormatName = Made.Tournament["format"];
export type ModeName = NonNullable<Made.Room["mode"]>;
export type Offer = Made.You["offers"][number];
export type Outcome = Made.PastRace["outcome"];
export type Phase = Made.Room["phase"];
export type Presence = Made.Attendance["presence"];
export type Repeats = NonNullable<Made.RosterRead["repeats"]>;
export type RoomKind = Made.Room["kind"];
export type RosterDoubt = Made.Doubt["about"];
export type RunState = Made.Player["state"];
export type Seeding = Made.Options["seeding"];
export type Step = Made.Tournament["step"];
export type TieBreakName = Made.TieBreak["name"];
export type TournamentPhase = Made.Tournament["phase"];
export type UnseatReason = Made.Unseated["reason"];
