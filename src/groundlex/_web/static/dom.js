// Building the page. Text only ever enters it as text nodes, never as markup.
import { address, go } from "./server.js";
import { inPlainWords, TERMS } from "./terms.js";

const present = (children) => [children].flat(Infinity).filter((child) => child || child === 0);

export function h(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name === "role" || name.includes("-")) node.setAttribute(name, value);
    else node[name] = value;
  }
  node.append(...present(children));
  return node;
}

export const link = (view, values, text) => h("a", { href: address(view, values) }, text);
export const hint = (...children) => h("p", { className: "hint" }, children);
export const commas = (nodes) => nodes.flatMap((node, at) => (at ? [", ", node] : [node]));
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const asSentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}${/[.?]$/.test(text) ? "" : "."}`;

export const wholeWord = (word) => new RegExp(`(?<!\\p{L})${RegExp.escape(word)}(?!\\p{L})`, "iu");

export function fixed(value, digits = 2) {
  return value?.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits, signDisplay: "negative" }) ?? "–";
}

// A message in plain words. With `offer`, the words of "Did you mean" become what that makes of them and of the mistyped one.
export function message(text, offer) {
  const [, before, words] = (offer && inPlainWords(text).match(/^(.*did you mean )(.+)\?$/is)) || [];
  const wrong = text.match(/"(.+?)"/)?.[1];
  return words ? [before, commas(words.split(/, | or /).map((word) => offer(word, wrong))), "?"] : inPlainWords(text);
}

export const failure = (error, offer) => h("p", { className: "error", role: "alert" }, message(error.message, offer));

export function bar(share) {
  const fill = h("span");
  fill.style.width = `${100 * Math.max(0, Math.min(1, share))}%`;
  return h("span", { className: "bar", "aria-hidden": "true" }, fill);
}

export const scoreBar = (score) => h("span", { className: "score" }, bar(score ?? 0), " ", fixed(score));

export function field(label, name, value, properties = {}) {
  return h("label", {}, label, h("input", { name, value: value ?? "", autocomplete: "off", ...properties }));
}

export function area(label, name, value, properties = {}) {
  return h("label", { className: "wide" }, label, h("textarea", { name, value: value ?? "", rows: 3, required: true, ...properties }));
}

// The options are a list of pairs, or an object.
export function choice(label, name, value, options) {
  const items = (Array.isArray(options) ? options : Object.entries(options)).map(([key, text]) => h("option", { value: key, selected: key === value }, text));
  return h("label", {}, label, h("select", { name, "aria-label": label }, items));
}

// A button that is off while its work runs, so that a double click counts once.
export function action(text, work, properties = {}) {
  const node = h("button", { type: "button", className: "quiet", ...properties }, text);
  node.onclick = async (event) => {
    if (event.detail > 1) return;
    node.disabled = true;
    try {
      await work(node);
    } catch (error) {
      node.after(failure(error));
    }
    node.disabled = false;
  };
  return node;
}

// A form whose `values()` become the view's address, unless it is given something else to do.
export function form(target, button, ...fields) {
  const node = h("form", {}, fields, h("button", {}, button));
  const typed = () => Object.fromEntries(new FormData(node));
  if (typeof target === "string") node.values = typed;
  node.oninput = () => (node.isEdited = true);
  node.onsubmit = (event) => {
    event.preventDefault();
    if (node.values) go(target, node.values());
    else target(typed());
  };
  return node;
}

// On a phone each row becomes a card, in which a cell shows its column's name.
export function table(names, rows) {
  const head = h("tr", {}, names.map((name) => h("th", { scope: "col" }, name)));
  const body = rows.map((row) => h("tr", {}, row.map((cell, at) => h("td", { "data-name": names[at] ?? "" }, present(cell).length > 0 && h("div", {}, cell)))));
  return h("div", { className: "scroll", tabIndex: 0 }, h("table", {}, h("thead", {}, head), h("tbody", {}, body)));
}

export function explained(...names) {
  const entries = [...new Set(names)].filter((name) => TERMS[name]).map((name) => [h("dt", {}, TERMS[name][0]), h("dd", {}, TERMS[name][1])]);
  return h("details", { className: "terms" }, h("summary", {}, "What these mean"), h("dl", {}, entries));
}

// Return a text with these spans marked. Each is [start, end, properties], in characters.
export function marked(text, spans) {
  const letters = [...text];
  let done = 0;
  const pieces = spans.toSorted(([one], [two]) => one - two).map(([start, end, properties]) => {
    if (start < done) return "";
    const before = letters.slice(done, start).join("");
    done = end;
    return [before, h("mark", properties ?? {}, letters.slice(start, end).join(""))];
  });
  return [pieces, letters.slice(done).join("")];
}

// Fill a place with what `work` gives, or with its error. Only the latest call counts.
export async function fill(place, work) {
  const turn = (place.turn = (place.turn ?? 0) + 1);
  place.setAttribute("aria-busy", "true");
  const content = await work().catch((error) => failure(error));
  if (turn !== place.turn) return;
  place.replaceChildren(h("div", {}, content));
  place.removeAttribute("aria-busy");
}
