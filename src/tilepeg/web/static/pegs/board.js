// A board to play on by tap, drag or keyboard. The server says which jumps are legal.

import { show, svg } from "../dom.js";
import { PITCH, frame, makeButtons, pointOf, setStates, wood } from "./holes.js";

const JUMP_MS = 260;
const DRAG_FROM = PITCH / 5;
export const VERDICTS = {
  true: ["good", "\u2713", "wins"],
  false: ["bad", "\u2715", "loses"],
  null: ["unknown", "?", "unknown"],
};

// `whenDrawn` resolves once the board shows the latest jump.
export function board(onjump, whenDrawn) {
  const marks = svg("g", { class: "marks", "aria-hidden": "true" });
  const flying = svg("circle", { class: "flying", r: 35 });
  const element = svg("svg", { class: "board", role: "group", "aria-label": "Board" });
  let position = null;
  let holes = new Map();
  let layout = "";
  let selected = null;
  let dragged = null;
  let wasDropped = false;

  const jumpsFrom = (name) => position.jumps.filter((jump) => jump.source === name);
  const jumpTo = (name) => jumpsFrom(selected).find((jump) => jump.target === name);

  function paint() {
    for (const { name, peg } of position.holes) {
      const [canMove, canLand, isFinish] = [jumpsFrom(name).length, jumpTo(name), name === position.finish];
      const { element } = holes.get(name);
      const isLifted = dragged?.isMoving && name === selected;
      setStates(element, { full: peg, movable: canMove, landing: canLand, finish: isFinish, lifted: isLifted });
      const words = [name, peg ? "peg" : "empty", canMove && "can jump", canLand && "land here", isFinish && "finish"];
      element.setAttribute("aria-label", words.filter(Boolean).join(", "));
      element.setAttribute("aria-pressed", name === selected);
    }
  }

  function select(name) {
    selected = name;
    paint();
  }

  async function press({ name }) {
    await whenDrawn();
    const jump = jumpTo(name);
    select(!jump && name !== selected && jumpsFrom(name).length ? name : null);
    if (jump) onjump(jump.text);
  }

  const pointer = ({ clientX, clientY }) =>
    new DOMPoint(clientX, clientY).matrixTransform(element.getScreenCTM().inverse());
  const holeAt = ({ x, y }) =>
    [...holes.values()].find((hole) => Math.hypot(hole.x - x, hole.y - y) < 0.6 * PITCH);
  const at = ({ x, y }) => `translate(${x}px, ${y}px)`;

  element.addEventListener("pointerdown", (event) => {
    const from = pointer(event);
    const hole = holeAt(from);
    dragged = hole && jumpsFrom(hole.name).length ? { from, name: hole.name } : null;
  });
  element.addEventListener("pointermove", (event) => {
    if (!dragged) return;
    const now = pointer(event);
    if (!dragged.isMoving && Math.hypot(now.x - dragged.from.x, now.y - dragged.from.y) < DRAG_FROM) return;
    dragged.isMoving = true;
    element.setPointerCapture(event.pointerId);
    Object.assign(flying.style, { transform: at(now), opacity: 1 });
    select(dragged.name);
  });
  function drop(event) {
    const jump = dragged?.isMoving && event.type === "pointerup" && jumpTo(holeAt(pointer(event))?.name);
    const wasMoving = dragged?.isMoving;
    dragged = null;
    flying.style.opacity = 0;
    if (wasMoving) select(null);
    wasDropped = Boolean(jump);
    if (jump) onjump(jump.text);
  }
  for (const ending of ["pointerup", "pointercancel"]) element.addEventListener(ending, drop);
  element.addEventListener("keydown", ({ key }) => key === "Escape" && select(null));

  function build() {
    const placed = position.holes.map((hole) => ({ name: hole.name, ...pointOf(position.grid, hole) }));
    holes = new Map(placed.map((hole) => [hole.name, hole]));
    element.setAttribute("viewBox", frame(placed));
    show(element, wood(placed), makeButtons(placed, press), marks, flying);
  }

  function animate({ source, over, target }) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const peg = (name) => holes.get(name).element.querySelector(".peg");
    const path = [source, target].map((name) => ({ transform: at(holes.get(name)), opacity: 1 }));
    flying.animate(path, { duration: JUMP_MS, easing: "ease-in-out" });
    peg(over).animate({ opacity: [1, 1, 0] }, 1.5 * JUMP_MS);
    peg(target).animate({ opacity: [0, 0] }, JUMP_MS);
  }

  // `last` is the text of the jump that led here.
  function draw(next, last) {
    const jump = position?.jumps.find(({ text }) => text === last);
    position = next;
    const nextLayout = `${next.grid} ${next.shape.replace(/[pe]/gi, "h")}`;
    if (layout !== nextLayout) build();
    else if (jump && !wasDropped) animate(jump);
    layout = nextLayout;
    wasDropped = false;
    show(marks);
    select(null);
  }

  // An arrow for each jump, with its verdict as a symbol between the peg and the one that it takes.
  function mark(verdicts) {
    const arrow = ({ text, solvable }) => {
      const jump = position.jumps.find((each) => each.text === text);
      const [from, to] = [holes.get(jump.source), holes.get(jump.target)];
      const [tone, symbol] = VERDICTS[solvable];
      const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
      return svg(
        "g",
        { class: tone, transform: `translate(${from.x} ${from.y}) rotate(${angle})` },
        svg("path", { d: "M58-15L80 0L58 15Z" }),
        svg("circle", { cx: 48, r: 18 }),
        svg("text", { transform: `translate(48 0) rotate(${-angle})` }, symbol),
      );
    };
    show(marks, verdicts.map(arrow));
  }

  return { element, draw, mark };
}
