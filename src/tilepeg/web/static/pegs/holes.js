// Holes on a square or triangular grid, as SVG buttons that the arrow keys move between.

import { svg } from "../dom.js";

export const PITCH = 100;
const MARGIN = 75;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const pointOf = (grid, { row, column }) =>
  grid === "triangle"
    ? { x: (column - row / 2) * PITCH, y: row * PITCH * 0.866 }
    : { x: column * PITCH, y: row * PITCH };

export function frame(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN];
  return [left, top, Math.max(...xs) + MARGIN - left, Math.max(...ys) + MARGIN - top].join(" ");
}

// The wood: a wide stroke through every hole and between neighbours takes the board's own shape.
export function wood(points) {
  const isNear = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) < 1.1 * PITCH;
  const strokes = points.flatMap((a) =>
    points.filter((b) => isNear(a, b)).map((b) => `M${a.x} ${a.y}L${b.x} ${b.y}`),
  );
  return ["rim", "wood"].map((name) => svg("path", { class: name, d: strokes.join("") }));
}

function nearest(holes, from, [right, down]) {
  const cost = ({ x, y }) => {
    const ahead = (x - from.x) * right + (y - from.y) * down;
    const aside = Math.abs((x - from.x) * down + (y - from.y) * right);
    return ahead > 1 ? ahead + 2 * aside : Infinity;
  };
  const best = holes.reduce((a, b) => (cost(b) < cost(a) ? b : a));
  return cost(best) < Infinity ? best : from;
}

// Gives each of `holes`, which have x and y, an `element`. Only one is in the tab order.
export function makeButtons(holes, onpress) {
  for (const hole of holes) {
    const onkeydown = (event) => {
      if (event.key in ARROWS) nearest(holes, hole, ARROWS[event.key]).element.focus();
      else if (event.key === "Enter" || event.key === " ") onpress(hole);
      else return;
      event.preventDefault();
    };
    const onfocusin = () => holes.forEach((each) => (each.element.tabIndex = each === hole ? 0 : -1));
    hole.element = svg(
      "g",
      {
        role: "button",
        tabindex: hole === holes[0] ? 0 : -1,
        transform: `translate(${hole.x} ${hole.y})`,
        onclick: () => onpress(hole),
        onkeydown,
        onfocusin,
      },
      svg("circle", { class: "halo", r: 47 }),
      svg("circle", { class: "pit", r: 22 }),
      svg("circle", { class: "peg", r: 35 }),
      svg("path", { class: "flag", d: "M-42-26v-16h16M26-42h16v16M42 26v16h-16M-26 42h-16v-16" }),
      hole.name && svg("text", { "aria-hidden": "true" }, hole.name),
    );
  }
  return holes.map((hole) => hole.element);
}

export function setStates(element, states) {
  for (const [name, isOn] of Object.entries(states)) element.classList.toggle(name, Boolean(isOn));
}
