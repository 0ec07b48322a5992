// Whatever the player asks for is a task: it shows that it waits, and it can be cancelled.
import { useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import { t } from "../basics/language.js";
import { Cancelled, Refusal } from "../basics/refusal.js";
import { REQUESTS } from "../generated/protocol.js";
import { tell } from "./notices.js";
import { net, onChange, redraw } from "./state.js";

const PATIENCE_MS = 600;
/** Tasks that have waited long enough to be worth a notice. @type {Set<AbortController>} */
export const overdue = new Set();
/** @type {Set<AbortController>} */
const waiting = new Set();
/** @type {(signal: AbortSignal) => Promise<void>} */
let getName = async () => {};

/** @param {typeof getName} ask how to get a name, when a request needs one. It throws Cancelled if none is given. */
export function whenNameless(ask) {
  getName = ask;
}

/** The problem of a page whose visitor has declined to give one. */
export const nameNeeded = () => t("You need a name to see this.");

export const offerName = () => attempt(() => getName(new AbortController().signal));

export const waitingWords = () =>
  net.isAway ? t("This needs the server, and goes on when it is back.") : t("Waiting for the server…");

/** @param {AbortController} task @param {boolean} offersCancel @returns {Ask} */
function askerFor(task, offersCancel) {
  /** @param {"ping"} type @param {Wire.Fields<"ping">} fields */
  async function send(type, fields) {
    const timer = setTimeout(() => offersCancel && overdue.add(task) && redraw(), net.isAway ? 0 : PATIENCE_MS);
    if (offersCancel) waiting.add(task);
    try {
      return await net.request(type, fields, task.signal);
    } finally {
      clearTimeout(timer);
      waiting.delete(task);
      if (overdue.delete(task)) redraw();
    }
  }
  /** @param {"ping"} type @param {Wire.Fields<"ping">} fields */
  async function ask(type, fields = {}) {
    if (!REQUESTS[type].forVisitors) {
      if (!net.server) await send("ping", {}); // only the server knows whether this browser has a player
      if (!net.welcome) await getName(task.signal);
    }
    return send(type, fields);
  }
  return /** @type {Ask} */ (/** @type {unknown} */ (ask));
}

/** For what depends on what the server offers. @param {Ask} ask */
export const meetServer = async (ask) => net.server ?? ask("ping");

/** What was asked on a page must not happen once the player has left it. */
export function cancelWaiting() {
  for (const task of waiting) task.abort();
}

/** @param {unknown} error @param {(message: string) => void} show */
function report(error, show) {
  if (error instanceof Refusal) show(error.message);
  else if (!(error instanceof Cancelled)) throw error;
  else if (error.inDoubt) tell(t("It had been sent already, so it may still be done."));
}

/** For what no control of its own has started. A refusal becomes a notice. @param {Action} action */
export async function attempt(action) {
  try {
    await action(askerFor(new AbortController(), true));
  } catch (error) {
    report(error, tell);
  }
}

/** A control's action. While it runs, a second press does nothing.
 * @param {{onRefusal?: (message: string) => void, endsWithControl?: boolean, offersCancel?: boolean}} options */
export function useAction({ onRefusal = tell, endsWithControl = false, offersCancel = true } = {}) {
  const [busy, setBusy] = useState(false);
  const running = useRef(/** @type {AbortController | null} */ (null));
  useLayoutEffect(() => () => endsWithControl && running.current?.abort(), []);

  /** @param {(ask: Ask, signal: AbortSignal) => unknown} action */
  async function run(action) {
    if (running.current) return;
    const task = new AbortController();
    running.current = task;
    try {
      const outcome = action(askerFor(task, offersCancel), task.signal);
      if (!(outcome instanceof Promise)) return;
      setBusy(true);
      await outcome;
    } catch (error) {
      report(error, onRefusal);
    } finally {
      running.current = null;
      setBusy(false);
    }
  }
  return { busy, run };
}

/** What a page shows. It is asked for after drawing, again when `inputs` change, and no longer once the page is left.
 * @template Value
 * @param {(ask: Ask) => Promise<Value>} load @param {unknown[]} inputs
 * @returns {{value?: Value, problem?: string}} */
export function useLoad(load, inputs) {
  const awaitsName = useRef(false);
  const key = JSON.stringify([inputs, awaitsName.current ? net.id : ""]);
  const [loaded, setLoaded] = useState(/** @type {{key: string, value?: Value, problem?: string}} */ ({ key: "" }));
  useLayoutEffect(() => {
    const task = new AbortController();
    /** @param {unknown} error */
    function fail(error) {
      if (!(error instanceof Cancelled)) return report(error, (problem) => setLoaded({ key, problem }));
      awaitsName.current = true; // nothing else cancels a page that is still open
      setLoaded({ key, problem: nameNeeded() });
    }
    load(askerFor(task, false)).then(
      (value) => task.signal.aborted || setLoaded({ key, value }),
      (error) => task.signal.aborted || fail(error),
    );
    return () => task.abort();
  }, [key]);
  return loaded.key === key ? loaded : {};
}

/** For a component that shows something which changes outside it. */
export function useRedraw() {
  const [, draw] = useReducer((/** @type {number} */ count) => count + 1, 0);
  return () => draw(null);
}

/** Draws the component again whenever the page's state changes. */
export function useEveryChange() {
  const draw = useRedraw();
  useLayoutEffect(() => {
    onChange.add(draw);
    return () => onChange.delete(draw);
  }, []);
}
