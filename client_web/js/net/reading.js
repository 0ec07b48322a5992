// From a frame to a message that the page can rely on. Unknown keys and values pass, and defaults are filled in.
import { MESSAGES, SHAPES } from "../generated/shapes.js";

class Misshapen extends Error {}

/** @param {unknown} value @returns {value is Record<string, unknown>} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** Null unless it is a JSON object. @param {string} text */
export function parseFrame(text) {
  try {
    /** @type {unknown} */
    const frame = JSON.parse(text);
    return isObject(frame) ? frame : null;
  } catch {
    return null;
  }
}

/** Null if its type is unknown, or a field is missing or of the wrong kind. @param {Record<string, unknown>} frame */
export function readMessage(frame) {
  if (typeof frame.type !== "string" || !Object.hasOwn(MESSAGES, frame.type)) return null;
  try {
    return /** @type {Wire.Message} */ (read(frame, MESSAGES[frame.type]));
  } catch (error) {
    if (error instanceof Misshapen) return null;
    throw error;
  }
}

/** A shape is the name of an object or of a simple type. After it, `?` admits null, `[]` makes a list and `{}` a map.
 * @param {unknown} value @param {string} shape @returns {unknown} */
function read(value, shape) {
  if (shape.endsWith("?")) return value === null ? null : read(value, shape.slice(0, -1));
  if (shape.endsWith("[]") && Array.isArray(value)) return value.map((item) => read(item, shape.slice(0, -2)));
  if (shape.endsWith("{}") && isObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, read(item, shape.slice(0, -2))]));
  if (shape in SHAPES && isObject(value)) {
    const object = { ...value };
    for (const [name, [inner, fallback]] of Object.entries(SHAPES[shape]))
      object[name] = read(name in value ? value[name] : fallback, inner);
    return object;
  }
  if (shape === typeof value || shape === "unknown") return value;
  throw new Misshapen();
}
