// A round to play: tap a number, an operator and another number.

import { change, listIn } from "../address.js";
import { ask, working } from "../api.js";
import { button, checkbox, enable, html, note, show } from "../dom.js";
import { ROUND_SECONDS, clock } from "./clock.js";
import { dealChoices, solutionParts, stepList, tileButton, typeset } from "./parts.js";

// Each operator's letter in the address, and its name.
const OPERATORS = { "+": ["p", "plus"], "-": ["m", "minus"], "*": ["t", "times"], "/": ["d", "divided by"] };

function readStep(word) {
  const [left, letter, right] = word.split(/([a-z])/);
  const op = Object.keys(OPERATORS).find((each) => OPERATORS[each][0] === letter);
  return { left: Number(left), op, right: Number(right) };
}

const gameIn = ({ tiles, target = "" }, steps) => ({ tiles, target, steps: steps.map(readStep) });

export function practiseView(leaving) {
  const choices = dealChoices({ replace: true });
  const timed = html("input", { type: "checkbox" });
  timed.addEventListener("change", () => change({ clock: timed.checked ? 1 : "" }, { replace: true }));
  const timer = clock(() => change({ done: "time", ends: "" }, { replace: true }));
  const target = html("output", { class: "target", "aria-label": "Target" });
  const rack = html("div", { class: "rack", role: "group", "aria-label": "Numbers" });
  const status = html("div", { "aria-live": "polite" });
  const played = html("div");
  const best = html("div");
  const operators = Object.entries(OPERATORS).map(([op, [, name]]) =>
    button(typeset(op), () => pick({ op }), { "aria-label": name, value: op }),
  );
  const undo = button("Undo", () => change({ steps: steps().slice(0, -1).join(","), hint: "" }));
  const hint = button("Hint", () => change({ hint: 1 }, { replace: true }));
  const finish = button("Finish", () => change({ done: 1, ends: "", hint: "" }));

  let state = {};
  let table = null;
  let isOver = true;
  let picked = {};
  // Taps wait for the step before them, however fast they come.
  let queue = Promise.resolve();
  let drawn = queue;
  const steps = () => listIn(state.steps);

  function deal(how) {
    return working(status, async () => {
      const { tiles, target } = await ask("countdown/deal", choices.asked(), leaving);
      const ends = timed.checked ? Date.now() + 1000 * ROUND_SECONDS : "";
      change({ tiles: tiles.join(","), target, ends, steps: "", done: "", hint: "" }, how);
    });
  }

  function pick(choice) {
    queue = queue.then(() => drawn).then(() => isOver || take(choice));
  }

  async function take({ place, op }) {
    if (op) picked = picked.place == null ? {} : { place: picked.place, op };
    else if (place === picked.place) picked = picked.isResult ? { place } : {};
    else if (picked.op) await join(`${picked.place}${OPERATORS[picked.op][0]}${place}`);
    else picked = { place };
    markPicked();
  }

  function join(step) {
    picked = {};
    const longer = [...steps(), step];
    return working(status, async () => {
      await ask("countdown/play", gameIn(state, longer), leaving);
      change({ steps: longer.join(","), hint: "" });
    });
  }

  function markPicked() {
    for (const tile of rack.querySelectorAll("button"))
      tile.ariaPressed = Number(tile.value) === picked.place;
    for (const each of operators) {
      each.ariaPressed = each.value === picked.op;
      enable(each, !isOver);
    }
  }

  function drawTable() {
    const focused = rack.contains(document.activeElement) && document.activeElement.value;
    const tile = (number, value) => {
      if (number === null) return html("span", { class: "tile gap" });
      const element = tileButton(number, () => pick({ place: value }), { value });
      enable(element, !isOver);
      return element;
    };
    show(rack, table.numbers.map(tile));
    if (focused) rack.querySelector(`[value="${focused}"]`)?.focus();
    const last = steps().at(-1);
    picked = last && !isOver ? { place: readStep(last).right, isResult: true } : {};
    markPicked();
    show(played, table.steps.length ? stepList(table.steps) : html("p", { class: "quiet" }, "No steps yet."));
    enable(undo, table.steps.length > 0 && !isOver);
    for (const control of [hint, finish]) enable(control, !isOver);
  }

  async function showHint(signal) {
    const tiles = table.numbers.filter(Boolean).join(" ");
    const found = await ask("countdown/hint", { tiles, target: state.target }, signal);
    const step = found.steps.find((each) => each.best);
    const way = table.steps.length ? "from here. Undo a step" : "exactly. Get as close as you can";
    show(
      status,
      step ? note("good", `Try ${typeset(step.text)}.`)
      : found.solvable === null ? note("unknown", "Unknown: the search reached its limit.")
      : note("bad", `${state.target} cannot be reached ${way}.`),
    );
  }

  async function showScore(signal) {
    const { exact, value, score } = table.verdict;
    const made = exact ? `You made ${value}!` : `Your closest is ${value}.`;
    const opening = state.done === "time" ? "Time is up. " : "";
    show(status, note(score ? "good" : "bad", `${opening}${made} `, html("strong", {}, `${score} points.`)));
    const solution = await ask("countdown/solve", { tiles: state.tiles, target: state.target }, signal);
    show(best, html("h2", {}, "Best solution"), solutionParts(solution));
  }

  async function draw(signal) {
    table = await ask("countdown/play", gameIn(state, steps()), signal);
    isOver = Boolean(state.done) || table.verdict.exact;
    show(target, state.target);
    drawTable();
    timer.run(isOver ? null : Number(state.ends), signal);
    if (isOver) return showScore(signal);
    if (state.hint) return showHint(signal);
    const prompt = table.steps.at(-1) ?? "Tap a number, an operator, and another number.";
    show(status, html("p", { class: "quiet" }, typeset(prompt)));
  }

  function update(given, signal) {
    state = given;
    isOver = true;
    choices.update(state);
    timed.checked = Boolean(state.clock);
    show(best);
    drawn = state.tiles ? working(status, () => draw(signal)) : deal({ replace: true });
  }

  const typedOperator = ({ key, target, ctrlKey, metaKey }) => {
    const op = key === "x" ? "*" : key;
    if (Object.hasOwn(OPERATORS, op) && !ctrlKey && !metaKey && !target.matches("select")) pick({ op });
  };
  addEventListener("keydown", typedOperator, { signal: leaving });

  const dealButton = button("Deal a new round", () => deal(), { class: "primary" });
  const settings = html("div", { class: "card row" }, choices.fields);
  settings.append(checkbox(`${ROUND_SECONDS}-second clock`, timed), dealButton);
  const round = html(
    "section",
    { class: "card stack round", "aria-label": "The round" },
    target,
    timer.element,
    rack,
    html("div", { class: "operators", role: "group", "aria-label": "Operators" }, operators),
    html("div", { class: "even" }, undo, hint, finish),
    status,
  );
  const notes = html("section", { class: "card answer" }, html("h2", {}, "Your working"), played, best);
  return { element: [settings, html("div", { class: "columns" }, round, notes)], update };
}
