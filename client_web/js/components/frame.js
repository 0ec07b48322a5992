// What surrounds every page that is not a table.
import { Fragment, h } from "../../vendor/preact.js";
import { bar } from "./bar.js";
import { callLinks, missedElsewhere, Notice } from "./notice.js";

/** @param {View} content */
export const framed = (content) =>
  h(Fragment, null, bar(), callLinks(), missedElsewhere(), content, h(Notice, { kind: "toast" }));
