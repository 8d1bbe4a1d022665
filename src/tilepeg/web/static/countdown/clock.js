// The show's thirty seconds. The address holds when they end, so a reload does not reset them.

import { html, show } from "../dom.js";

export const ROUND_SECONDS = 30;

export function clock(onend) {
  const bar = html("progress", { max: ROUND_SECONDS, "aria-hidden": "true" });
  const seconds = html("span");
  const element = html("div", { class: "clock", role: "timer", hidden: true }, bar, seconds);

  function run(endsAt, signal) {
    element.hidden = !endsAt;
    if (!endsAt) return;
    const tick = () => {
      const left = Math.min(ROUND_SECONDS, (endsAt - Date.now()) / 1000);
      bar.value = Math.max(0, left);
      show(seconds, `${Math.ceil(bar.value)} s`);
      if (left <= 0) onend();
    };
    const timer = setInterval(tick, 100);
    signal.addEventListener("abort", () => clearInterval(timer));
    tick();
  }

  return { element, run };
}
