// The types of the protocol's messages, for `tsc` to check the page against.
import { readFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

/** The server sends every other field of a reply, whether or not it has a default. */
const SENT_ONLY_IF_SET = {
  Ack: ["position"],
  Error: ["suggestion"],
  GameRecord: ["times"],
  Progress: ["near"],
  Tournament: ["version", "base", "kept"],
};

/** The schema is for any client, of any server. The page meets only its own, so it can rely on more. */
export function messageTypes() {
  const schema = JSON.parse(readFileSync("docs/protocol.schema.json", "utf8"));
  const { $defs } = schema;
  const resolved = ({ $ref }) => $defs[$ref.split("/").at(-1)];

  for (const model of Object.values($defs)) {
    delete model.properties?.ref; // the transport's business
    for (const [name, field] of Object.entries(model.properties ?? {})) model.properties[name] = plain(field);
  }

  function markAsSent(part) {
    if (part?.$ref) markAsSent(resolved(part));
    else if (part && typeof part === "object") Object.values(part).forEach(markAsSent);
    if (!part?.properties) return;
    part.required = Object.keys(part.properties).filter((name) => !SENT_ONLY_IF_SET[part.title]?.includes(name));
  }
  markAsSent($defs.ServerMessage);

  const bannerComment = "// Made from docs/protocol.schema.json by `npm run build`. Do not edit.";
  const options = { bannerComment, additionalProperties: false, declarationStyle: "type", maxItems: 2 };
  return compile({ ...schema, title: "AnyMessage" }, "", options);
}

/** A title, or anything beside a `$ref`, would give the field a type of its own. */
function plain({ title, ...field }) {
  // A request may leave rules out. A reply has them all, and only those that the page knows.
  if (field.description?.startsWith("As `Rules`")) return { tsType: "Required<Rules>" };
  if (field.$ref) return { $ref: field.$ref };
  const hasChoices = field.anyOf?.some((option) => option.enum);
  if (hasChoices) field.anyOf = field.anyOf.filter((option) => option.enum || option.type !== "string");
  return field;
}
