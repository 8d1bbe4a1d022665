// A game of peg solitaire. The address holds every jump, and `at` how many of them are on the board,
// so undo, redo and the playback of a solution are all the same thing.

import { change, listIn, visit } from "../address.js";
import { ask, pause, working } from "../api.js";
import { button, checkbox, choice, counted, enable, field, html, note, options, sentence, show } from "../dom.js";
import { VERDICTS, board } from "./board.js";

const PLAYBACK_MS = 650;
const TITLES = { english: "English", french: "French", diamond: "Diamond", wiegleb: "Wiegleb" };
const titleOf = (name) =>
  TITLES[name] ?? name.replace(/^triangle(\d+)/, "Triangle of $1").replace(/^rect(\d+)x/, "Rectangle $1 \u00d7 ");

export function playView(leaving) {
  let state = {};
  let jumps = [];
  let at = 0;
  let position = null;
  let thisState = leaving;
  let drawn = Promise.resolve();
  // Playback goes on only while each new state is one that it asked for.
  let isPlaying = false;
  let keepsPlaying = false;

  const table = board(play, () => drawn);
  const status = html("div", { "aria-live": "polite" });
  const advice = html("div", { class: "stack", "aria-live": "polite" });
  const history = html("ol", { class: "jumps", "aria-label": "Jumps" });
  const restartWith = (changes) => change({ ...changes, jumps: "", at: "" });
  const boards = choice([], (name) => visit("pegs", { board: name, hints: state.hints }));
  const start = choice([], (start) => restartWith({ start }));
  const finish = choice([], (finish) => change({ finish }));
  const hints = html("input", { type: "checkbox" });
  hints.addEventListener("change", () => change({ hints: hints.checked ? 1 : "" }, { replace: true }));
  const restart = button("Restart", () => seek(0));
  const undo = button("Undo", () => seek(at - 1));
  const redo = button("Redo", () => seek(at + 1));
  const playback = button("Play", () => (isPlaying ? change({}, { replace: true }) : playOn({})));
  const solve = button("Solve from here", () => working(advice, solveFromHere), { class: "primary" });
  const edit = button("Edit", () => visit("editor", { shape: position.shape, grid: position.grid }));
  const names = working(status, async () => (await ask("pegs/boards", null, leaving)).boards);

  const game = () => {
    const { board, shape, grid, start, finish } = state;
    return { board, shape, grid, start, finish, after: jumps.slice(0, at).join(" ") };
  };

  function seek(count) {
    if (count >= 0 && count <= jumps.length) change({ at: count });
  }

  function play(jump) {
    if (jumps[at] === jump) seek(at + 1);
    else change({ jumps: [...jumps.slice(0, at), jump].join(","), at: "" });
  }

  function playOn(changes, how = { replace: true }) {
    keepsPlaying = true;
    change({ at: at + 1, ...changes }, how);
  }

  async function solveFromHere() {
    const found = await ask("pegs/solve", game(), thisState);
    if (found.solvable) {
      playOn({ jumps: [...jumps.slice(0, at), ...found.jumps].join(",") }, {});
      playback.focus();
    } else if (found.solvable === null) {
      show(advice, note("unknown", `Unknown: ${found.message}.`));
    } else {
      show(advice, note("bad", `No solution. ${sentence(found.message)}`));
    }
  }

  function showAdvice({ solvable, jumps: verdicts, lost_by: mistake, limit }) {
    table.mark(verdicts);
    if (solvable === false) {
      const cause = mistake ? `Jump ${mistake.jumps_before + 1}, ${mistake.jump}, lost it.`
        : limit ? "Which jump lost it is unknown." : "It was lost from the start.";
      const rewind = mistake && button("Rewind to the losing move", () => (seek(mistake.jumps_before), redo.focus()));
      return show(advice, note("bad", `The game is lost. ${cause}`), rewind);
    }
    const option = ({ text, solvable }) => {
      const [tone, symbol, word] = VERDICTS[solvable];
      const action = () => (play(text), hints.focus());
      return button(`${symbol} ${text}`, action, { class: tone, "aria-label": `${text} ${word}` });
    };
    const verdict = solvable
      ? note("good", "The game can still be won.")
      : note("unknown", "Unknown: the engine cannot tell in time.");
    show(advice, verdict, html("div", { class: "verdicts" }, verdicts.map(option)));
  }

  async function advise(signal) {
    let hint = await working(advice, () => ask("pegs/hint", game(), signal));
    while (hint) {
      showAdvice(hint);
      if (!hint.limit || !hint.building) return;
      await pause(500);
      hint = await ask("pegs/hint", game(), signal).catch(() => null);
    }
  }

  function drawChoices(named = []) {
    const name = state.shape ? "" : (state.board ?? "english");
    const listed = [...new Set([...named, name])];
    show(boards, options(listed.map((each) => [each, each ? titleOf(each) : "Your own"]))).value = name;
    const holes = (position?.holes ?? []).map(({ name }) => [name, name]);
    const asDrawn = position?.start ? [] : [["", "As drawn"]];
    const anywhere = /[PE]/.test(state.shape ?? "") ? [] : [["", "Anywhere"]];
    show(start, options([...asDrawn, ...holes])).value = position?.start ?? "";
    show(finish, options([...anywhere, ...holes])).value = position?.finish ?? "";
  }

  function drawPosition() {
    table.draw(position, jumps[at - 1]);
    const pegs = counted(position.holes.filter((hole) => hole.peg).length, "peg");
    const help = at ? `${jumps[at - 1]}. ` : "Tap or drag a peg over a neighbour into a hole. ";
    show(
      status,
      position.solved ? note("good", "Solved! One peg is left.")
      : position.jumps.length ? html("p", { class: "quiet" }, help, html("strong", {}, `${pegs} left.`))
      : note("bad", `No jump is possible, with ${pegs} left${pegs === "1 peg" ? " in the wrong hole" : ""}.`),
    );
    show(history, jumps.map((jump, place) => html("li", { class: place < at ? "" : "ahead" }, jump)));
  }

  async function update(given, signal) {
    [state, thisState, jumps] = [given, signal, listIn(given.jumps)];
    at = /^\d+$/.test(state.at) ? Math.min(Number(state.at), jumps.length) : jumps.length;
    isPlaying = keepsPlaying && at < jumps.length;
    keepsPlaying = false;
    hints.checked = Boolean(state.hints);
    show(playback, isPlaying ? "Pause" : "Play");
    for (const control of [restart, undo]) enable(control, at > 0);
    for (const control of [redo, playback]) enable(control, at < jumps.length);
    show(advice);

    drawn = working(status, async () => {
      position = null;
      position = await ask("pegs/position", game(), signal);
      drawPosition();
    });
    const [named] = await Promise.all([names, drawn]);
    if (signal.aborted) return;
    drawChoices(named);
    table.element.classList.toggle("absent", !position);
    enable(solve, position?.solved === false);
    enable(edit, position !== null);
    if (!position) return;
    if (isPlaying) await pause(PLAYBACK_MS).then(() => signal.aborted || playOn({}));
    else if (state.hints && !position.solved) await advise(signal);
  }

  function undoKey(event) {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    seek(key === "y" || event.shiftKey ? at + 1 : at - 1);
  }
  addEventListener("keydown", undoKey, { signal: leaving });

  const controls = html("div", { class: "even" }, restart, undo, redo, playback);
  const panel = html(
    "div",
    { class: "card stack" },
    html("div", { class: "setup" }, field("Board", boards), field("Empty hole", start), field("Finish", finish)),
    html("div", { class: "row" }, solve, edit),
    checkbox("Mark the jumps that still win", hints),
    advice,
    history,
  );
  const stage = html("div", { class: "card stack stage" }, table.element, status, controls);
  return { element: html("div", { class: "columns wide-first" }, stage, panel), update };
}
