// Shows the view that the address names. A view is built once, and then told of each new state.

import { current } from "./address.js";
import { practiseView } from "./countdown/practise.js";
import { solveView } from "./countdown/solve.js";
import { worksheetView } from "./countdown/worksheet.js";
import { html, show } from "./dom.js";
import { editorView } from "./pegs/editor.js";
import { playView } from "./pegs/play.js";

const VIEWS = new Map([
  ["solve", ["Solve a Countdown round", solveView]],
  ["practise", ["Practise Countdown", practiseView]],
  ["worksheet", ["Countdown worksheet", worksheetView]],
  ["pegs", ["Play peg solitaire", playView]],
  ["editor", ["Edit a peg board", editorView]],
]);

let shown = null;
let thisState = new AbortController();

function open(name) {
  const [title, build] = VIEWS.get(name);
  const thisView = new AbortController();
  const { element, update } = build(thisView.signal);
  const heading = html("h1", { tabindex: -1 }, title);
  show(document.querySelector("main"), heading, element);
  document.title = `${title} \u2013 tilepeg`;
  for (const link of document.querySelectorAll("nav a"))
    link.ariaCurrent = link.hash === `#/${name}` ? "page" : null;
  if (shown) heading.focus();
  shown?.thisView.abort();
  shown = { name, update, thisView };
}

function render() {
  const { view, state } = current();
  const name = VIEWS.has(view) ? view : "solve";
  if (shown?.name !== name) open(name);
  thisState.abort();
  thisState = new AbortController();
  shown.update(state, thisState.signal);
}

addEventListener("hashchange", render);
render();
