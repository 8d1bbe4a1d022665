// The address is the only state: #/view?name=value. Views change it, and draw what it says.

export function current() {
  const [view, query] = location.hash.replace(/^#\/?/, "").split(/\?(.*)/s);
  return { view, state: Object.fromEntries(new URLSearchParams(query)) };
}

// With `replace`, Back skips this change.
export function visit(view, state, { replace = false } = {}) {
  const given = Object.entries(state).filter(([, value]) => value != null && value !== "");
  const query = String(new URLSearchParams(given)).replaceAll("%2C", ",");
  const hash = `#/${view}${query && "?"}${query}`;
  history[replace || hash === location.hash ? "replaceState" : "pushState"](null, "", hash);
  dispatchEvent(new Event("hashchange"));
}

export function change(changes, how) {
  const { view, state } = current();
  visit(view, { ...state, ...changes }, how);
}

export const listIn = (text) => (text ? text.split(",") : []);
