// The targets from 100 to 999, a hundred to a table, by the fewest tiles that make each.

import { ask, working } from "../api.js";
import { counted, html, show } from "../dom.js";
import { typeset } from "./parts.js";

const TEN = [...Array(10).keys()];
const MOVES = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -10, ArrowDown: 10, PageUp: -100, PageDown: 100 };
const SHADES = 6;

function described({ exact, tiles_used, proved }) {
  if (exact) return [tiles_used, `shade${Math.min(tiles_used, SHADES)}`, counted(tiles_used, "tile")];
  return proved ? ["\u00d7", "missed", "out of reach"] : ["?", "missed", "unknown"];
}

export function targetMap(leaving, onchoose) {
  const summary = html("div");
  const blocks = html("div", { class: "map", onclick: clicked, onkeydown: pressed });
  const caption = html("p", { class: "caption", hidden: true });
  const element = html("section", { class: "card", hidden: true });
  show(element, html("h2", {}, "Every target"), summary, blocks, caption);
  let entries = new Map();
  let drawnFor = null;
  let request = new AbortController();
  let chosen = null;
  let tapped = null;
  leaving.addEventListener("abort", () => request.abort());

  // Only one cell is in the tab order; the arrow keys move between them.
  function rove(number) {
    blocks.querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
    const cell = (entries.get(number) ?? entries.get(100))?.cell;
    cell?.setAttribute("tabindex", 0);
    return cell;
  }

  function pressed(event) {
    const next = Number(event.target.value) + MOVES[event.key];
    if (!entries.has(next)) return;
    event.preventDefault();
    rove(next).focus();
  }

  function clicked(event) {
    tapped = Number(event.target.value);
    if (entries.has(tapped)) onchoose(tapped);
  }

  // After a tap the answer above may be out of sight, so it is repeated beside the map.
  function repeat({ exact, expression }) {
    if (tapped !== chosen || !entries.has(chosen)) return;
    const text = exact ? ` = ${expression}` : `: ${described(entries.get(chosen))[2]}`;
    show(caption, typeset(chosen + text)).hidden = false;
  }

  function cell(entry) {
    const [symbol, shade, words] = described(entry);
    const label = `${entry.target}: ${words}`;
    const attributes = { class: shade, value: entry.target, "aria-label": label, title: label };
    return html("button", { type: "button", tabindex: -1, ...attributes }, symbol);
  }

  function block(hundred) {
    const row = (start) => [
      html("span", { "aria-hidden": "true" }, start),
      TEN.map((unit) => entries.get(start + unit).cell),
    ];
    const units = ["", ...TEN].map((unit) => html("span", { "aria-hidden": "true" }, unit));
    const group = { role: "group", "aria-label": `${hundred} to ${hundred + 99}` };
    return html("div", group, units, TEN.map((ten) => row(hundred + 10 * ten)));
  }

  function mark() {
    blocks.querySelector("[aria-current]")?.removeAttribute("aria-current");
    entries.get(chosen)?.cell.setAttribute("aria-current", "true");
    rove(chosen);
  }

  async function draw(question, signal) {
    const { targets, reachable, proved } = await ask("countdown/targets", question, signal);
    entries = new Map(targets.map((entry) => [entry.target, { ...entry, cell: cell(entry) }]));
    const count = `${proved ? "" : "At least "}${reachable} of ${targets.length} can be reached.`;
    const key = " Each cell shows the fewest tiles that it takes; \u00d7 is out of reach.";
    show(summary, html("p", { class: "quiet" }, html("strong", {}, count), key));
    show(blocks, TEN.slice(1).map((digit) => block(100 * digit)));
    mark();
  }

  function update({ tiles, target, rules }) {
    chosen = Number(target);
    element.hidden = !tiles;
    caption.hidden = true;
    if (drawnFor === `${rules} ${tiles}`) return mark();
    drawnFor = `${rules} ${tiles}`;
    request.abort();
    request = new AbortController();
    entries = new Map();
    show(blocks);
    if (tiles) working(summary, () => draw({ tiles, rules }, request.signal));
  }

  return { element, update, repeat };
}
