// The address of the guided deal.
import { h } from "preact";
import { practise } from "../app/practice.js";
import { goBack } from "../app/router.js";
import { mainButton } from "../components/controls.js";
import { Learning } from "../components/learning.js";
import { linkButton } from "../components/parts.js";
import { t } from "../language.js";

export const LearnPage = () =>
  h(Learning, {
    onClose: () => goBack("/"),
    onward: [mainButton(t("Play a game"), practise), linkButton(t("Rules and strategy"), "/rules")],
  });
