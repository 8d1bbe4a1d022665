// Draws a board's shape, its pegs and its finish. See pegs/_shapes.py for the letters.

import { change, visit } from "../address.js";
import { ask, working } from "../api.js";
import { button, choice, counted, field, html, show, svg } from "../dom.js";
import { frame, makeButtons, pointOf, setStates, wood } from "./holes.js";

const FIRST_SHAPES = {
  square: "xxppp.xxppp.ppppppp.pppeppp.ppppppp.xxppp.xxppp",
  triangle: "e.pp.ppp.pppp.ppppp",
};
const SMALLEST_CANVAS = 9;
const LARGEST_CANVAS = 32;
const WORDS = { x: "no hole", e: "empty", p: "peg" };
// Each tool's label, and what it turns a cell into.
const TOOLS = {
  pegs: ["Pegs", (mark) => ({ x: "p", e: "p", p: "e", E: "P", P: "E" })[mark]],
  shape: ["Holes", (mark) => (mark === "x" ? "p" : "x")],
  finish: ["Finish", (mark) => ({ x: "x", e: "E", p: "P", E: "e", P: "p" })[mark]],
};
const HELP = {
  pegs: "Tap a hole to put a peg in or take it out.",
  shape: "Tap a place to add a hole or remove it.",
  finish: "Tap the hole where the last peg must end, or tap it again for anywhere.",
};

export function editorView() {
  let grid, rows, tool, thisState;
  let canvas = "";
  let cells = [];
  const floor = svg("g");
  const drawing = svg("svg", { class: "board editing", role: "group", "aria-label": "Board" });
  const status = html("div", { "aria-live": "polite" });
  const help = html("p", { class: "quiet" });
  const grids = choice([["square", "Square"], ["triangle", "Triangular"]], (grid) => change({ grid, shape: "" }));
  const tools = Object.entries(TOOLS).map(([name, [label]]) =>
    button(label, () => change({ tool: name }, { replace: true }), { value: name }),
  );

  const markAt = ({ row, column }) => rows[row]?.[column] ?? "x";

  function shapeWith(markOf) {
    const lines = [];
    for (const cell of cells) lines[cell.row] = (lines[cell.row] ?? "") + markOf(cell);
    return lines.map((line) => line.replace(/x+$/, "")).join(".").replace(/\.+$/, "") || "x";
  }

  function press(pressed) {
    const untouched = (mark) => (tool === "finish" ? mark.toLowerCase() : mark);
    change({ shape: shapeWith((cell) => (cell === pressed ? TOOLS[tool][1] : untouched)(markAt(cell))) });
  }

  function build(height, width, isTriangle) {
    const span = (length) => [...Array(length).keys()];
    cells = span(height).flatMap((row) =>
      span(isTriangle ? row + 1 : width).map((column) => ({ row, column, ...pointOf(grid, { row, column }) })),
    );
    drawing.setAttribute("viewBox", frame(cells));
    show(drawing, floor, makeButtons(cells, press));
  }

  function update(state, signal) {
    thisState = signal;
    grid = grids.value = state.grid === "triangle" ? "triangle" : "square";
    tool = Object.hasOwn(TOOLS, state.tool) ? state.tool : "pegs";
    const shape = /^[pePEx.]+$/.test(state.shape ?? "") ? state.shape : FIRST_SHAPES[grid];
    rows = shape.split(".");
    const size = (lengths) => Math.min(LARGEST_CANVAS, Math.max(SMALLEST_CANVAS, ...lengths));
    const isTriangle = grid === "triangle" && rows.every((line, row) => line.length <= row + 1);
    const wanted = [size([rows.length]), size(rows.map((line) => line.length)), isTriangle];
    if (canvas !== `${grid} ${wanted}`) build(...wanted);
    canvas = `${grid} ${wanted}`;

    for (const cell of cells) {
      const mark = markAt(cell);
      const plain = mark.toLowerCase();
      setStates(cell.element, { none: mark === "x", full: plain === "p", finish: mark !== plain });
      const label = `row ${cell.row + 1}, place ${cell.column + 1}, ${WORDS[plain]}`;
      cell.element.setAttribute("aria-label", mark === plain ? label : `${label}, finish`);
    }
    show(floor, wood(cells.filter((cell) => markAt(cell) !== "x")));
    for (const each of tools) each.ariaPressed = each.value === tool;
    show(help, HELP[tool]);
    const count = (letters, noun) => counted(shape.match(letters)?.length ?? 0, noun);
    show(status, html("p", { class: "quiet" }, `${count(/p/gi, "peg")} in ${count(/[pe]/gi, "hole")}.`));
  }

  async function play() {
    const game = { shape: shapeWith(markAt), grid };
    await ask("pegs/position", game, thisState);
    visit("pegs", game);
  }

  const emptyAll = () => change({ shape: shapeWith((cell) => markAt(cell).replace("p", "e").replace("P", "E")) });
  const panel = html(
    "div",
    { class: "card stack" },
    field("Grid", grids),
    html("div", { class: "row", role: "group", "aria-label": "Tool" }, tools),
    help,
    html(
      "div",
      { class: "row" },
      button("Remove all pegs", emptyAll),
      button("Remove all holes", () => change({ shape: "x", tool: "shape" })),
    ),
    status,
    button("Play this board", () => working(status, play), { class: "primary" }),
  );
  const stage = html("div", { class: "card stage" }, drawing);
  return { element: html("div", { class: "columns wide-first" }, stage, panel), update };
}
