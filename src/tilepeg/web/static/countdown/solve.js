// Tiles and a target in; the best solution, the others and a map of all targets out.

import { visit } from "../address.js";
import { ask, working } from "../api.js";
import { button, choice, counted, field, html, show } from "../dom.js";
import { targetMap } from "./map.js";
import { solutionParts, tileButton, typeset } from "./parts.js";

const EXAMPLE = { tiles: "25 50 75 100 3 6", target: "952" };
const POOL = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 25, 50, 75, 100];
const RULES = [
  ["tv", "Television"],
  ["whole", "All tiles, whole"],
  ["rational", "Game of 24"],
];
const TYPING_MS = 250;

const wordsIn = (text) => text.match(/[^\s,;[\]()]+/g) ?? [];

export function solveView(leaving) {
  let typing;
  const input = (attributes) =>
    html("input", { autocomplete: "off", maxlength: 300, oninput: typed, ...attributes });
  const tiles = input({ name: "tiles", placeholder: "25 50 75 100 3 6" });
  const target = input({ name: "target", inputmode: "numeric", class: "target" });
  const rules = choice(RULES, () => submit());
  const rack = html("div", { class: "rack", role: "group", "aria-label": "Your tiles" });
  const best = html("div", { "aria-live": "polite" });
  const others = html("div");
  const map = targetMap(leaving, (chosen) => edit(target, String(chosen)));

  // An address with no puzzle shows the example, so an empty form is marked as such.
  function submit(how) {
    clearTimeout(typing);
    const puzzle = { tiles: wordsIn(tiles.value).join(","), target: target.value.trim() };
    const isBlank = !puzzle.tiles && !puzzle.target;
    visit("solve", { ...puzzle, rules: rules.value === "tv" && !isBlank ? "" : rules.value }, how);
  }
  function typed() {
    clearTimeout(typing);
    typing = setTimeout(submit, TYPING_MS);
  }
  leaving.addEventListener("abort", () => clearTimeout(typing));

  function edit(control, text) {
    control.value = text;
    submit();
  }
  const pad = (label, keys) => html("div", { class: "pad", role: "group", "aria-label": label }, keys);
  const tileKeys = POOL.map((tile) => button(tile, () => edit(tiles, `${tiles.value} ${tile}`.trim())));
  const digitKeys = [..."1234567890"].map((d) => button(d, () => edit(target, target.value + d)));
  const rubOut = button("\u232b", () => edit(target, target.value.slice(0, -1)), {
    "aria-label": "Delete the last digit",
  });
  const clear = button("Clear", () => {
    tiles.value = "";
    edit(target, "");
  });

  function drawRack() {
    const words = wordsIn(tiles.value);
    const remove = (place) => {
      edit(tiles, words.toSpliced(place, 1).join(" "));
      (rack.querySelector("button") ?? tileKeys[0]).focus();
    };
    const tile = (word, place) =>
      tileButton(word, () => remove(place), { "aria-label": `Remove ${word}` });
    const gaps = Array.from({ length: 6 - words.length }, () => html("span", { class: "tile gap" }));
    show(rack, words.slice(0, 18).map(tile), gaps);
  }

  async function listOthers(puzzle, solution, signal) {
    const { solutions, complete } = await ask("countdown/solutions", puzzle, signal);
    const rest = solutions.filter((text) => text !== solution.expression);
    const total = `${complete ? "" : "More than "}${counted(solutions.length, "distinct solution")}`;
    if (!solutions.length) return show(others);
    const heading = complete && !rest.length ? "This is the only distinct solution." : total;
    const list = html("ul", { class: "others", tabindex: 0, "aria-label": "Other solutions" });
    show(list, rest.map((text) => html("li", {}, typeset(text))));
    show(others, html("h3", {}, heading), rest.length > 0 && list);
  }

  async function update(given, signal) {
    clearTimeout(typing);
    const state = Object.keys(given).length ? given : EXAMPLE;
    const words = wordsIn(state.tiles ?? "").join(" ");
    // What is being typed keeps its own spacing.
    if (wordsIn(tiles.value).join(" ") !== words) tiles.value = words;
    if (target.value.trim() !== (state.target ?? "")) target.value = state.target ?? "";
    rules.value = RULES.some(([name]) => name === state.rules) ? state.rules : "tv";
    drawRack();

    const puzzle = { tiles: words, target: target.value, rules: rules.value };
    map.update(puzzle);
    show(others);
    if (!words || !puzzle.target.trim())
      return show(best, html("p", { class: "quiet" }, "Tap or type some tiles and a target."));
    const solution = await working(best, () => ask("countdown/solve", puzzle, signal));
    if (!solution) return;
    show(best, solutionParts(solution));
    map.repeat(solution);
    if (solution.exact) await working(others, () => listOthers(puzzle, solution, signal));
  }

  const form = html(
    "form",
    { class: "card stack", onsubmit: (event) => (event.preventDefault(), submit()) },
    rack,
    field("Tiles", tiles),
    pad("Add a tile", tileKeys),
    html("div", { class: "row" }, field("Target", target), field("Rules", rules)),
    pad("Digits of the target", [digitKeys, rubOut]),
    html("div", { class: "row" }, html("button", { class: "primary" }, "Solve"), clear),
  );
  const answer = html("section", { class: "card answer" }, html("h2", {}, "Best solution"), best, others);
  return { element: [html("div", { class: "columns" }, form, answer), map.element], update };
}
