// How the player stands in a room, in the server's words.

import { h } from "preact";

/** For the root of a room's screen. @param {Wire.Room} room */
export const stageMarks = ({ you }) => ({ "data-stage": you.stage, "data-outcome": you.outcome });

/** @param {Wire.Room} room @param {string} element @param {Attributes} more */
export const headline = ({ you }, element = "h1", more = {}) =>
  h(element, { "data-headline": "", ...more }, you.headline);

/** It is there while empty, so that a screen reader tells of the first. @param {string[]} sentences */
export const notes = (sentences) =>
  h(
    "div",
    { class: "notes", role: "status" },
    sentences.map((text) => h("p", { key: text }, text)),
  );

/** @param {Wire.Room} room */
export const terms = ({ you }) => h("p", { class: "terms" }, you.terms.join(" "));
