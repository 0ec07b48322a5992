// Reporting a run to the operator.
import { t } from "../basics/language.js";
import { openDialog } from "../shell/dialogs.js";
import { tell } from "../shell/notices.js";
import { net } from "../shell/state.js";
import { button, field, select } from "../ui/controls.js";
import { playerBehind, quiet } from "../ui/parts.js";

/** @param {string} race @param {Wire.Standing[]} others */
function openReport(race, others) {
  /** @type {Submit} */
  async function submit(ask, { player, reason }) {
    await ask("report", { player, race, reason });
    tell(t("The report has gone to the server's operator."));
  }
  const choices = others.map(({ id, name }) => [id, name]);
  const content = [
    select(t("Player"), "player", choices),
    field(t("What is wrong? (optional)"), "reason", { maxLength: 200 }),
    quiet(t("The operator sees this run, and who reported it. The player is not told.")),
  ];
  openDialog({ title: t("Report cheating"), content, submit, confirm: t("Report") });
}

/** Nothing where no other person has made a move. @param {Wire.Result} result */
export function reportCheating({ race, standings }) {
  const others = standings.filter((row) => row.moves && row.id !== net.id && playerBehind(row) === row.id);
  return others.length > 0 && net.welcome && button(t("Report cheating"), () => openReport(race, others));
}
