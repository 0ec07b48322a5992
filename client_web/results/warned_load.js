// Loading something that shows a deal. The server asks first where that would cost a first attempt at a challenge.

import { useState } from "preact/hooks";
import { t } from "../basics/language.js";
import { refusedWith } from "../basics/refusal.js";
import { framed } from "../shell/frame.js";
import { net } from "../shell/state.js";
import { useLoad } from "../shell/tasks.js";
import { button } from "../ui/controls.js";
import { apology } from "../ui/parts.js";

/** While there is a `question`, that is the page.
 * @template {object} T @param {(ask: Ask, ask_first: boolean) => Promise<T>} load @param {string} code */
export function useWarnedLoad(load, code) {
  const [agreedTo, agree] = useState("");
  const warning = (/** @type {unknown} */ error) =>
    refusedWith(error, "confirm") ? error.message : Promise.reject(error);
  const { value, problem } = useLoad((ask) => load(ask, agreedTo !== code).catch(warning), [code, net.id, agreedTo]);
  if (typeof value !== "string") return { value, problem };
  const goOn = button(t("Continue"), () => agree(code));
  return { problem, question: framed(apology(value, goOn)) };
}
