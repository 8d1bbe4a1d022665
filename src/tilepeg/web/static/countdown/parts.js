// What the Countdown views have in common.

import { change } from "../address.js";
import { button, choice, counted, field, html, note } from "../dom.js";

const SIGNS = { "*": "\u00d7", "/": "\u00f7", "-": "\u2212" };

// An operator has spaces round it; the stroke of a fraction has none.
export const typeset = (text) => text.replace(/(?<= |^)[*/](?= |$)|-/g, (sign) => SIGNS[sign]);

export function tileButton(text, action, attributes) {
  const element = button(text, action, { class: "tile", ...attributes });
  element.style.setProperty("--digits", text.length);
  return element;
}

export const stepList = (steps) =>
  html("ol", { class: "steps" }, steps.map((step) => html("li", {}, typeset(step))));

export function solutionParts(solution) {
  const { exact, proved, value, distance, expression } = solution;
  if (!expression)
    return proved
      ? note("bad", "These rules let no expression use all the tiles.")
      : note("unknown", "Unknown: the search reached its limit.");
  const tiles = counted(solution.tiles_used, "tile");
  const nearest = `${typeset(value)}, ${distance} away`;
  const verdict = exact
    ? note("good", `Exact, with ${tiles}${proved ? "" : "; fewer may do"}.`)
    : proved
      ? note("bad", `No exact solution. The closest is ${nearest}.`)
      : note("unknown", `Unknown: the search reached its limit. The closest so far is ${nearest}.`);
  const whole = html("p", { class: "expression" }, typeset(`${expression} = ${value}`));
  return [verdict, stepList(solution.steps), solution.steps.length > 1 && whole];
}

// The two choices of how to deal.
export function dealChoices(how) {
  const counts = ["0", "1", "2", "3", "4"].map((count) => [count, count]);
  const bands = [["easy", "Easy"], ["medium", "Medium"], ["hard", "Hard"]];
  const large = choice([["", "Any"], ...counts], (large) => change({ large }, how));
  const band = choice([["", "Any"], ...bands], (difficulty) => change({ difficulty }, how));
  return {
    fields: [field("Large tiles", large), field("Difficulty", band)],
    update(state) {
      large.value = state.large ?? "";
      band.value = state.difficulty ?? "";
    },
    asked: () => ({ large: large.value ? Number(large.value) : null, difficulty: band.value || null }),
  };
}
