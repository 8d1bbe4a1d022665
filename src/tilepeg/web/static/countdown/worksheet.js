// Seeded rounds to print, with the answers on a page of their own.

import { change } from "../address.js";
import { ask, working } from "../api.js";
import { button, choice, field, html, show } from "../dom.js";
import { dealChoices, typeset } from "./parts.js";

const COUNTS = ["6", "12", "24", "48"];

const question = ({ tiles, target }) =>
  html(
    "li",
    {},
    html("p", {}, tiles.map((tile) => [html("span", { class: "box" }, tile), " "]), html("strong", {}, `\u2192 ${target}`)),
  );

function answer({ target, solution }) {
  const remark = solution.exact ? "" : ` (the closest; ${target} cannot be made)`;
  return html("li", {}, typeset(`${solution.expression} = ${solution.value}`), remark);
}

export function worksheetView() {
  const choices = dealChoices();
  const count = choice(COUNTS.map((each) => [each, each]), (count) => change({ count }));
  const seed = html("input", { type: "number", min: 0, onchange: () => change({ seed: seed.value }) });
  const sheets = html("div", { class: "sheets" });
  const shuffle = button("New rounds", () => change({ seed: Math.floor(Math.random() * 1e6) }));

  async function draw(signal) {
    const asked = { ...choices.asked(), seed: Number(seed.value), count: Number(count.value) };
    const { rounds } = await ask("countdown/worksheet", asked, signal);
    const title = (text) => html("h2", {}, text, html("small", {}, ` Sheet ${asked.seed}`));
    const rule =
      "Make the target, or get as close as you can, with + \u2212 \u00d7 \u00f7. " +
      "Use each tile at most once, and keep to whole numbers above zero.";
    show(
      sheets,
      html("section", { class: "sheet" }, title("Countdown numbers"), html("p", {}, rule), html("ol", { class: "questions" }, rounds.map(question))),
      html("section", { class: "sheet key" }, title("Answers"), html("ol", {}, rounds.map(answer))),
    );
  }

  function update(state, signal) {
    choices.update(state);
    count.value = COUNTS.includes(state.count) ? state.count : "12";
    seed.value = state.seed ?? "1";
    working(sheets, () => draw(signal));
  }

  const printButton = button("Print", () => print(), { class: "primary" });
  const controls = [field("Rounds", count), choices.fields, field("Seed", seed), shuffle, printButton];
  return { element: [html("div", { class: "card row unprinted" }, controls), sheets], update };
}
