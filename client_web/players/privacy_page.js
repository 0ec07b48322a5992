// What the server keeps, for how long, and who can read it.

import { h } from "preact";
import { t } from "../basics/language.js";
import { framed } from "../shell/frame.js";
import { net } from "../shell/state.js";
import { linkButton, panel, row } from "../ui/parts.js";
import { operatorContact } from "./sign_in.js";

/** @param {string} title @param {string[]} facts @param {View} more */
const section = (title, facts, more = null) =>
  panel(
    title,
    h(
      "ul",
      { class: "facts" },
      facts.map((fact) => h("li", null, fact)),
    ),
    more,
  );

export const PrivacyPage = () =>
  framed(
    h(
      "main",
      { class: "reading" },
      h("h1", null, t("What the server keeps")),
      h("p", null, t("No e-mail, no advertising, no tracking, and nothing loaded from other sites.")),
      section(t("Until you delete your account"), [
        t("Your name, and hashes of your devices' tokens and of your recovery key."),
        t("Your runs, with each move and its time; your ratings and your tournaments."),
        t("Your puzzle rating and run, and which puzzles you tried last."),
        t("Whom you have blocked."),
      ]),
      section(t("For a while"), [
        t("A room's chat, until the room expires."),
        t("A club night's last 30 chat lines, until 30 days after the last. Anybody with its link can read them."),
        t("A report, with the chat lines around it, until the operator has dealt with it."),
        t(
          "The network addresses from which you signed in, for a week. After a ban, new names from there need an invitation for a day.",
        ),
        t("They are also compared, to tell whether a new name has looked at the daily deal for somebody else."),
        t(
          "If you turn notifications on: the address and the keys that your browser gives for them, until you turn them off or that browser signs out. Meanwhile, also whether you are looking at the game.",
        ),
        t("A webhook that you give a tournament, until an organiser removes it or its posts stop. Nobody is shown it."),
        t(
          "In the log: sign-ups, uses of a key and limits hit, with their addresses; and new names, reports and deletions. The operator decides for how long.",
        ),
      ]),
      section(t("In this browser"), [
        t("One cookie, which only signs you in."),
        t(
          "In its storage: your token, your preferences, your puzzles, your games until the server has them, and personal links that you have issued. Signing out in this browser deletes all but the preferences.",
        ),
      ]),
      section(t("Who can read what"), [
        net.server?.private
          ? t("Names, results, replays and standings: everyone who is signed in to this private server.")
          : t("Names, results, replays and standings: anyone, also through other sites and programs."),
        t("A room's chat: whoever is in the room or watches it."),
        t("Notifications pass, encrypted, through your browser's push service, which sees only when they are sent."),
        t("An organiser can have a tournament's names and results posted to Discord or Slack, where they then stay."),
        t("The operator can read all that the server keeps. Other players see neither your blocks nor your reports."),
      ]),
      section(
        t("Deleting your account"),
        [
          t(
            "It removes your name, your tokens and key, your runs, your ratings, your chat, your blocks and the reports that you have sent.",
          ),
          t(
            "Your rivals' results keep a row with no name, and the figures that their ratings rest on. A tournament keeps what you wrote as its organiser. A room keeps your moves and lines until its next race or its end. The operator's backups keep what they held.",
          ),
          t(
            "A report about you stays, with your name and your lines, until the operator has dealt with it. Nobody can take the name meanwhile.",
          ),
        ],
        row(linkButton(t("Download or delete your data"), "/account")),
      ),
      panel(
        t("The operator"),
        h("p", null, operatorContact() ?? (net.server && t("This server's operator has not said how to reach them."))),
      ),
    ),
  );
