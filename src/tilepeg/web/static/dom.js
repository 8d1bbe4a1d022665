// Builds elements. Strings always become text nodes, so nothing from outside is read as markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return show(element, children);
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function show(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

// A button that is switched off stays focusable, so that the keyboard does not lose its place.
export function button(label, action, attributes = {}) {
  const onclick = () => element.ariaDisabled !== "true" && action();
  const element = html("button", { type: "button", onclick, ...attributes }, label);
  return element;
}

export const enable = (element, isOn) => element.setAttribute("aria-disabled", !isOn);

export const field = (label, control) =>
  html("label", { class: "field" }, html("span", {}, label), control);

export const checkbox = (label, control) => html("label", { class: "check" }, control, label);

export const options = (labels) => labels.map(([value, label]) => html("option", { value }, label));

export const choice = (labels, onchoose) =>
  html("select", { onchange: (event) => onchoose(event.target.value) }, options(labels));

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;

// `tone` is good, bad or unknown, and brings a symbol as well as a colour.
export const note = (tone, ...text) => html("p", { class: `note ${tone}` }, html("span", {}, text));
