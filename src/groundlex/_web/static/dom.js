// Building the page. Text only ever enters it as text nodes, never as markup.

export function h(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name === "role" || name.includes("-")) node.setAttribute(name, value);
    else node[name] = value;
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export function query(values) {
  return new URLSearchParams(Object.entries(values).filter(([, value]) => value != null && value !== ""));
}

export const address = (view, values = {}) => `#${view}?${query(values)}`;
export const link = (view, values, text) => h("a", { href: address(view, values) }, text);
export const hint = (...children) => h("p", { className: "hint" }, children);
export const failure = (error) => h("p", { className: "error", role: "alert" }, error.message);
export const commas = (nodes) => nodes.flatMap((node, at) => (at ? [", ", node] : [node]));
export const fixed = (value, digits = 2) => (value == null ? "–" : value.toFixed(digits));

export async function request(path, values = {}, body) {
  let reply;
  try {
    reply = await fetch(`api/${path}?${query(values)}`, body === undefined ? {} : { method: "POST", body });
  } catch {
    throw new Error("The server does not answer. Is groundlex serve still running?");
  }
  if (reply.ok) return reply;
  const { error } = await reply.json().catch(() => ({}));
  throw new Error(error ?? `The server failed (status ${reply.status}).`);
}

export const api = async (...parts) => (await request(...parts)).json();

export function bar(share) {
  const fill = h("span");
  fill.style.width = `${100 * Math.max(0, Math.min(1, share))}%`;
  return h("span", { className: "bar", "aria-hidden": "true" }, fill);
}

export function field(label, name, value, properties = {}) {
  return h("label", {}, label, h("input", { name, value: value ?? "", autocomplete: "off", ...properties }));
}

export function choice(label, name, value, options) {
  const items = Object.entries(options).map(([key, text]) => h("option", { value: key, selected: key === value }, text));
  return h("label", {}, label, h("select", { name }, items));
}

// A form whose fields become the view's address, unless it is given something else to do.
export function form(action, button, ...fields) {
  const node = h("form", {}, fields, h("button", {}, button));
  node.onsubmit = (event) => {
    event.preventDefault();
    const values = Object.fromEntries(new FormData(node));
    if (typeof action === "string") location.hash = address(action, values);
    else action(values);
  };
  return node;
}

export function table(names, rows) {
  const head = h("tr", {}, names.map((name) => h("th", { scope: "col" }, name)));
  const body = rows.map((row) => h("tr", {}, row.map((cell) => h("td", {}, cell))));
  return h("div", { className: "scroll", tabIndex: 0 }, h("table", {}, h("thead", {}, head), h("tbody", {}, body)));
}

// Fill a place with what `work` gives, or with its error. Only the latest call counts.
export async function fill(place, work) {
  const turn = (place.turn = (place.turn ?? 0) + 1);
  place.setAttribute("aria-busy", "true");
  const content = await work().catch(failure);
  if (turn !== place.turn) return;
  place.replaceChildren(h("div", {}, content));
  place.removeAttribute("aria-busy");
}
