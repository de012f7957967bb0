// A word's profile.
import { action, bar, choice, commas, counted, explained, field, fill, fixed, form, h, hint, link, table } from "./dom.js";
import { asLemma, pairLink, sentences, takeAway, twoWords, unknown, wordLink } from "./parts.js";
import { api, go, remember } from "./server.js";
import { named, POS } from "./terms.js";
import { eventLink } from "./texts.js";

const SORTS = { "": named("salience"), count: named("count"), logdice: named("logdice"), plausibility: named("score") };
const FIGURES = { "": "salience", count: "count", logdice: "log_dice", plausibility: "score" };
const [USUAL_WEIGHT, MORE, MOST, DOWNLOADED] = [0.8, 4, 1000, 100];

// A part of speech belongs to the word that it was chosen for, and goes when another is typed.
export function withPos(word, pos) {
  const select = choice("Part of speech", "pos", pos, { "": "commonest", ...POS });
  let isOld = true;
  select.onchange = () => (isOld = false);
  word.oninput = () => isOld && (select.querySelector("select").value = "");
  return [word, select];
}

export function word(values, model) {
  const sort = choice("Order", "sort", values.sort, SORTS);
  const controls = form("word", "Show", withPos(field("Word", "word", values.word, { required: true }), values.pos), sort);
  const typed = asLemma(values.word, !!values.exact);
  const asked = () => ({ word: typed, pos: values.pos, sort: values.sort, weight: values.weight });
  const lists = h("div");
  const change = (changed) => {
    if (!lists.isConnected) return go("word", { ...values, ...changed });
    remember("word", Object.assign(values, changed));
    fill(lists, async () => relations(await api("word", asked()), asked()));
  };
  sort.onchange = (event) => values.word && change({ sort: event.target.value });

  async function load() {
    if (!values.word) {
      return hint("See what a verb, noun, adjective or adverb goes with. Try ", commas(model.suggestions.map((verb) => wordLink(verb, "v"))), ".");
    }
    let view;
    try {
      view = await api("word", asked());
    } catch (error) {
      return unknown(error, values.word, model, (offer) => link("word", { word: offer, pos: values.pos }, offer));
    }
    lists.replaceChildren(h("div", {}, relations(view, asked())));
    const examples = model.examples ? await api("examples", { head: typed, pos: view.pos, top: 5 }) : [];
    return [
      view.note && elsewhere(values.word),
      summary(view),
      view.uses.length > 1 && uses(view, model),
      examples.length > 0 && [h("h2", {}, "Examples"), sentences(examples)],
      h("h2", {}, "Partners"),
      model.grounded && slider(values.weight, (weight) => change({ weight })),
      lists,
    ];
  }
  return { heading: "A word's profile", controls, load };
}

// What was typed may be meant for another view.
function elsewhere(typed) {
  const [word, other] = twoWords(typed) ?? [];
  if (other) return h("p", { className: "notices" }, "A profile is of one word. ", link("compare", { word, other }, `Compare ${word} and ${other}`), ".");
  return typed.trim().split(/\s+/).length > 3 && h("p", { className: "notices" }, "A profile is of one word. A sentence can go to ", eventLink(typed, "Events"), ".");
}

function summary(view) {
  const list = (name, words) => words.length > 0 && h("p", {}, h("b", {}, `${name}: `), commas(words.slice(0, 12).map((one) => wordLink(one, view.pos))));
  const others = view.other_pos.map((pos) => [" · ", wordLink(view.lemma, pos, `as ${POS[pos]}`)]);
  const readings = view.other_readings.filter((one) => one.lemma !== view.lemma).map((one) => wordLink(one.lemma, one.pos, `${one.lemma} (${POS[one.pos]})`));
  return h("div", { className: "summary" },
    h("h2", {}, view.name, " ", h("small", {}, POS[view.pos])),
    hint(view.zipf === null ? "Never seen" : `Frequency ${fixed(view.zipf, 1)}`, view.concreteness !== null && ` · concreteness ${fixed(view.concreteness)}`,
      others, " · ", link("compare", { word: view.name, pos: view.pos }, "compare")),
    view.note && hint(`${view.note}.`),
    readings.length > 0 && h("p", {}, h("b", {}, "Other readings: "), commas(readings)),
    list(view.name === view.lemma ? "Similar" : `Similar to “${view.lemma}”`, view.similar),
    list("Phrasal forms", view.phrasal_forms),
  );
}

function uses(view, model) {
  const rows = view.uses.map((one) => [
    one.meaning,
    one.use && h("mark", { className: one.use }, one.use),
    one.partners.join(", "),
    model.grounded ? `${one.text_count} · ${one.picture_count}` : one.text_count,
  ]);
  return [h("h2", {}, "Uses"), table(["Meaning", "Use", "Partners", model.grounded ? "In text · in pictures" : "Count"], rows)];
}

function slider(weight, moved) {
  const input = h("input", { type: "range", min: 0, max: 100, step: 5, value: Math.round(100 * (1 - (weight ?? USUAL_WEIGHT))), "aria-label": "Share of pictures" });
  const output = h("output");
  const describe = () => (output.value = `${100 - input.value}% text, ${input.value}% pictures`);
  input.oninput = describe;
  input.onchange = () => moved((100 - input.value) / 100);
  if (weight) describe();
  return h("div", { className: "slider" }, "Text", input, "Pictures", output);
}

function relations(view, asked) {
  const cards = h("div", { className: "columns" }, view.columns.map((column) => card(view, column, asked)));
  const further = view.further.map((one) => action(`${one.title} (${one.total})`, async (button) => {
    cards.append(card(view, await partners(view, one, asked), asked));
    button.remove();
  }));
  return [
    view.columns.length ? [takeAway(view.name, "prefs", { ...asked, top: DOWNLOADED }), cards] : hint("The word was not seen with any other here."),
    further.length > 0 && h("details", {}, h("summary", {}, counted(further.length, "further relation")), h("div", { className: "actions" }, further)),
    explained("salience", "count", "logdice", "score", "classes", "uses", "frequency", "concreteness"),
  ];
}

const partners = (view, { relation, role }, asked, top) => api("partners", { ...asked, word: asLemma(view.lemma), pos: view.pos, relation, role, top });

function card(view, column, asked) {
  const figure = FIGURES[asked.sort ?? ""];
  const isPictured = column.words.some((row) => row.picture_count);
  const most = Math.max(...column.words.map((row) => row[figure]));
  const rows = column.words.map((row) =>
    h("li", {}, bar(asked.weight && !asked.sort ? row.count / Math.max(...column.words.map((one) => one.count)) : row[figure] / most),
      pairLink(view.lemma, view.pos, row.word, column, row.word),
      h("span", { className: "figure" }, isPictured ? `${row.text_count} · ${row.picture_count}` : row.text_count,
        ["log_dice", "score"].includes(figure) && ` (${fixed(row[figure], figure === "score" ? 2 : 1)})`)));
  const node = h("section", { className: "card" },
    h("h3", {}, column.title),
    h("h4", {}, "Words", h("span", {}, isPictured ? "in text · in pictures" : "count")),
    rows.length ? h("ol", { className: "words" }, rows) : hint("Not seen in this source."),
    column.has_more && rows.length < MOST && action("More", async () => node.replaceWith(card(view, await partners(view, column, asked, Math.min(MOST, MORE * Math.max(rows.length, 12))), asked))),
    column.classes?.length > 0 && [h("h4", {}, "Classes"), h("ol", { className: "classes" }, column.classes.map((row) =>
      h("li", {}, bar(row.score / column.classes[0].score), link("class", { number: row.class }, row.members.slice(0, 5).join(", ")), h("span", { className: "figure" }, fixed(row.score)))))],
  );
  return node;
}
