// Creating a tournament, and the organiser's tools.

import { clock } from "../figures.js";
import { language, t } from "../language.js";
import { Refusal } from "../refusal.js";
import { h, net } from "../ui/app.js";
import { linkTo } from "../ui/invitation.js";
import {
  button,
  checkbox,
  download,
  field,
  grid,
  mainButton,
  numberField,
  openDialog,
  panel,
  quiet,
  row,
  select,
} from "../ui/parts.js";
import { defaults, settingsFields, settingsFrom } from "../ui/settings.js";
import { formatWords } from "./standings.js";

const MOST_ROSTER_BYTES = 90000; // it must fit one frame, in base64
const SEPARATOR = language === "ru" ? ";" : ",";

/** @param {string} text */
const numberOrNull = (text) => (text ? Number(text) : null);
/** @param {string} act @param {Frame} fields */
export const send = (act, fields = {}) =>
  net.request(`tournament_${act}`, { tournament: net.tournament?.tournament, ...fields });

/** @param {Tournament["options"]} options @param {boolean} started */
const optionFields = (options, started) => [
  h(
    "div",
    { class: "fields" },
    !started && numberField(t("Rounds (series, Swiss)"), "rounds", options.rounds, { min: 1 }),
    numberField(t("Check-in, seconds"), "check_in", options.check_in, { required: true }),
    numberField(t("Break, seconds; empty: by hand"), "auto_advance", options.auto_advance),
  ),
  checkbox(t("Anyone with the link may enter"), "registration", options.registration),
];

/** @param {Frame} values */
const optionsFrom = (values) => ({
  rounds: numberOrNull(values.rounds),
  check_in: Number(values.check_in),
  auto_advance: numberOrNull(values.auto_advance),
  registration: "registration" in values,
});

/** @param {(code: string) => void} then */
export function openCreation(then) {
  const content = [
    field(t("Title"), "name", { required: true, maxLength: 64 }),
    select(t("Format"), "format", Object.entries(formatWords())),
    optionFields({ rounds: null, check_in: 120, auto_advance: null, registration: true }, false),
    h(
      "details",
      null,
      h("summary", null, t("More")),
      h(
        "div",
        { class: "fields" },
        numberField(t("Worst rounds to drop (series)"), "drop", 0),
        numberField(t("Finalists (series)"), "finalists", 0),
        numberField(t("Games in a knockout match."), "best_of", 1, { min: 1, max: 9 }),
        select(t("Seeding"), "seeding", [
          ["rating", t("Rating")],
          ["roster", t("Order of entry")],
        ]),
      ),
    ),
    h("details", null, h("summary", null, t("Settings")), settingsFields(defaults(), "tournament")),
  ];
  /** @param {Frame} values */
  async function create(values) {
    const { name, format, seeding, drop, finalists, best_of } = values;
    const numbers = { drop: Number(drop), finalists: Number(finalists), best_of: Number(best_of || 1) };
    then(
      (
        await net.request("tournament_create", {
          name,
          format,
          seeding,
          ...numbers,
          ...optionsFrom(values),
          settings: settingsFrom(values),
        })
      ).tournament,
    );
  }
  openDialog(t("Create a tournament"), content, create, t("Create"));
}

/** @param {Frame} reply */
function handOut({ tournament, invitations }) {
  /** @type {string[][]} */
  const links = invitations.map((/** @type {Frame} */ row) => [row.name, linkTo(`/t/${tournament}#${row.code}`)]);
  // A leading quote keeps a name such as =1+1 from being a formula.
  const cell = (/** @type {string} */ text) => `"${text.replace(/^[=+\-@＝＋－＠]/, "'$&").replaceAll('"', '""')}"`;
  const csv = `\ufeff${[["name", "invitation"], ...links].map((cells) => `${cells.map(cell).join(SEPARATOR)}\r\n`).join("")}`;
  openDialog(t("Personal invitation; each works once"), [
    grid(
      [t("Player"), ""],
      links.map(([name, link]) => [h("bdi", null, name), h("span", { class: "link" }, link)]),
    ),
    button(t("Save as CSV"), () => download("invitations.csv", csv)),
  ]);
}

/** The server reads the file, so that it is read one way everywhere. @param {Frame} values */
async function rosterFrom({ file, names }) {
  const bytes = new Uint8Array(await (file.size ? file : new Blob([names])).arrayBuffer());
  if (bytes.length > MOST_ROSTER_BYTES)
    throw new Refusal("limit", "That file is too large. Keep only the column of names.");
  return { file: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}

/** @param {"csv" | "json"} format */
async function exportAs(format) {
  let text = "";
  for (let [part, more] = [0, true]; more; part += 1) {
    const reply = await send("export", { format, part, separator: SEPARATOR });
    [text, more] = [text + reply.text, reply.more];
  }
  download(`${net.tournament?.tournament}.${format}`, text);
}

/** @param {string} title @param {string} act @param {View} content @param {(values: Frame) => Frame | Promise<Frame>} read */
function tool(title, act, content = null, read = (values) => values) {
  const open = () =>
    openDialog(title, [content, field(t("Why (for the log)"), "reason", { maxLength: 500 })], async (values) => {
      const reply = await send(act, { ...(await read(values)), reason: values.reason });
      if (reply.invitations) handOut(reply);
    });
  return button(title, open);
}

/** @param {Tournament} event */
export function organiserPanel(event) {
  const people = [...event.applicants, ...event.standings, ...event.invited].map(({ id, name }) => [`id:${id}`, name]);
  const player = select(t("Player"), "player", people, { required: true });
  const byName = field(t("Player"), "player", { required: true, defaultValue: event.applicants[0]?.name ?? "" });
  const roster = [
    field(t("A CSV file or a list"), "file", { type: "file" }),
    h("label", null, t("Or names, one on a line"), h("textarea", { name: "names", rows: 5 })),
  ];
  const correction = [
    player,
    h(
      "div",
      { class: "fields" },
      numberField(t("Round"), "round", event.round, { min: 1, required: true }),
      numberField(t("Place; empty for absent"), "place", 1, { min: 1 }),
    ),
    checkbox(t("The place is shared"), "tied", false),
  ];
  const longest = Object.entries(event.longest_ms).map(([count, ms]) =>
    t("{time} with {count} players", { time: clock(ms), count }),
  );
  const open = event.phase !== "finished";
  return panel(
    t("Organise"),
    event.applicants.length > 0 &&
      h(
        "p",
        { role: "status" },
        t("Asking to be admitted: {names}", { names: event.applicants.map(({ name }) => name).join(", ") }),
      ),
    event.invited.length > 0 &&
      h(
        "p",
        { role: "status" },
        t("Invited, and in once they join with the tournament's link: {names}", {
          names: event.invited.map(({ name }) => name).join(", "),
        }),
      ),
    event.stalled &&
      h("p", { role: "status" }, t("No winnable deal was found in time. Open the round again to go on looking.")),
    row(
      ["registration", "break"].includes(event.step) &&
        mainButton(t("Open the next round"), () => send("next", { round: event.round + 1 })),
      open && [
        tool(event.paused ? t("Resume") : t("Pause"), "pause", null, () => ({ paused: !event.paused })),
        tool(t("Announce"), "announce", field(t("Message"), "text", { maxLength: 500 })),
        tool(t("Import a roster"), "roster", roster, rosterFrom),
        tool(t("Settings"), "configure", optionFields(event.options, event.round > 0), optionsFrom),
      ],
    ),
    h(
      "details",
      null,
      h("summary", null, t("When things go wrong")),
      row(
        open && [
          tool(
            t("Extend the clock"),
            "extend",
            [
              numberField(t("Seconds"), "seconds", 300, { min: 1, required: true }),
              field(t("Room; empty for all"), "room"),
            ],
            ({ seconds, room }) => ({ seconds: Number(seconds), room: room || null }),
          ),
          tool(t("Issue an invitation again"), "invite", player),
          tool(t("Admit"), "admit", byName),
          tool(t("Withdraw a player"), "withdraw", player),
        ],
        tool(t("Disqualify"), "disqualify", player),
        tool(t("Correct a result"), "correct", correction, (values) => ({
          player: values.player,
          round: Number(values.round),
          place: numberOrNull(values.place),
          tied: "tied" in values,
        })),
        tool(t("Run the round again"), "rerun"),
        tool(t("Name a co-organiser"), "organiser", byName),
        open && tool(t("Cancel the tournament"), "cancel"),
      ),
    ),
    row(
      button(t("Save as CSV"), () => exportAs("csv")),
      button(t("Save as JSON"), () => exportAs("json")),
    ),
    event.phase === "open" &&
      quiet(t("The longest it can last, without pauses: {spans}.", { spans: longest.join("; ") })),
  );
}
