// Pieces that several views have.
import { action, commas, counted, explained, failure, fixed, h, hint, link, marked, message, table, wholeWord } from "./dom.js";
import { api, current, request } from "./server.js";
import { named } from "./terms.js";

// A link leads to the very lemma that it shows. Typed, "saw" would more likely be "see".
export const wordLink = (lemma, pos, text = lemma) => link("word", { word: lemma, pos, exact: 1 }, text);
export const asLemma = (word, exact = true) => (exact ? `{${word}}` : word);

export function pairLink(lemma, pos, partner, { relation, role }, text) {
  const [head, dependent] = role === "dependent" ? [lemma, partner] : [partner, lemma];
  return link("pair", { head, dependent, relation, exact: 1, [role === "dependent" ? "head_pos" : "dependent_pos"]: pos }, text);
}

export function download(text, name, path, values, body) {
  return action(text, async () => {
    const href = URL.createObjectURL(await (await request(path, values, body)).blob());
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

export function takeAway(name, path, values, body, ...more) {
  const copy = action("Copy rows", async (button) => {
    const rows = request(path, { ...values, format: "tsv" }, body).then(async (reply) => new Blob([await reply.text()], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": rows })]);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy rows"), 2000);
  });
  const files = [["Download Excel", "xlsx"], ["Download CSV", "csv"]].map(([text, format]) => download(text, `${name}.${format}`, path, { ...values, format }, body));
  return h("div", { className: "actions" }, files, navigator.clipboard && copy, more);
}

// Two words that were typed into one field: "buy vs sell", "begin, start".
export const twoWords = (typed) => typed.match(/^([^,;/]+?)\s*(?:[,;/]| vs\.? | versus | and | or | und | oder )\s*([^,;/]+)$/i)?.slice(1);

export const notices = (texts) => texts.length > 0 && h("ul", { className: "notices" }, texts.map((text) => h("li", {}, message(text))));

export async function otherLanguage(text, model) {
  const { lang } = await api("language", {}, text);
  const { view, values } = current();
  return lang && h("p", { className: "notices" }, `This looks like ${model.languages[lang]}. `, link(view, { ...values, lang }, `Switch to ${model.languages[lang]}`), ".");
}

export async function notEnglish(text, model, what) {
  const { lang } = await api("language", {}, text);
  return lang && h("p", { className: "notices" }, `This looks like ${model.languages[lang]}. ${what} are for English only.`);
}

// An unknown word may be mistyped, or of another language.
export async function unknown(error, typed, model, offer) {
  const other = await otherLanguage(typed, model).catch(() => null);
  return [other, other ? "" : failure(error, offer)];
}

// Links to the same view, with a mistyped word put right in one of its fields.
export const mending = (field) => (word, wrong) => {
  const { view, values } = current();
  return link(view, { ...values, [field]: values[field].replace(wholeWord(wrong), () => word) }, word);
};

export async function spellings(word, field) {
  const near = /\s/.test(word.trim()) ? [] : await api("spellings", { word }).catch(() => []);
  return near.length > 0 && [" Did you mean ", commas(near.map((one) => mending(field)(one, word))), "?"];
}

export function onlyEnglish(what) {
  const { view, values } = current();
  return hint(`${what} are for English only. `, link(view, { ...values, lang: "en" }, "Switch to English"), ".");
}

export function sentences(rows) {
  return rows.map(({ sentence, starts, ends, file, line }) =>
    h("blockquote", {}, marked(sentence, starts.map((start, at) => [start, ends[at]])), hint(`${file}, line ${line}`)));
}

export function balance({ balance: rows, plot, methods }) {
  const conditions = Object.keys(rows[0]).filter((name) => `${name}_sd` in rows[0]);
  const cells = rows.map((row) => [named(row.property), ...conditions.map((name) => `${fixed(row[name])} (${fixed(row[`${name}_sd`])})`), fixed(row.standardised_difference)]);
  return [
    h("h2", {}, "Balance"),
    hint(`Means, with standard deviations in brackets, of ${counted(rows[0].nouns, "noun")}.`),
    table(["Property", ...conditions, named("difference")], cells),
    plot && h("img", { className: "plot", src: `data:image/png;base64,${plot}`, alt: "Each noun's properties, by condition" }),
    explained(...rows.map((row) => row.property), "difference"),
    h("h2", {}, "For your methods section"),
    h("p", { className: "card" }, methods),
  ];
}
