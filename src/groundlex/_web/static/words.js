// The views of a word, a class, a pair, and two words.
import { address, api, bar, choice, commas, field, fill, fixed, form, h, hint, link, table } from "./dom.js";

const POS = { v: "verb", n: "noun", a: "adjective", r: "adverb" };
const DEFAULT_WEIGHT = 0.8;
const wordLink = (lemma, pos, text = lemma) => link("word", { word: lemma, pos, exact: 1 }, text);
// A link leads to the very lemma that it shows. Typed, "saw" would more likely be "see".
const asLemma = (word, exact = true) => (exact ? `{${word}}` : word);

function pairAddress(lemma, partner, { relation, role }) {
  const [head, dependent] = role === "dependent" ? [lemma, partner] : [partner, lemma];
  return address("pair", { head, dependent, relation, exact: 1 });
}

export function word(values, model) {
  const controls = form(
    "word", "Show",
    field("Word", "word", values.word, { required: true }),
    choice("Part of speech", "pos", values.pos, { "": "commonest", ...POS }),
  );
  async function load() {
    if (!values.word) {
      return hint("See what a verb, noun, adjective or adverb goes with. Try ", commas(model.suggestions.map((verb) => wordLink(verb, "v"))), ".");
    }
    const view = await api("word", { word: asLemma(values.word, !!values.exact), pos: values.pos });
    const columns = view.columns.map((column) => relationColumn(view, column));
    const movable = columns.filter((column) => column.rerank);
    return [
      summary(view),
      model.grounded && movable.length > 0 && slider(values, movable),
      columns.length ? h("div", { className: "columns" }, columns) : hint("The model has seen this word in no relation."),
    ];
  }
  return { heading: "A word's preferences", controls, load };
}

function summary(view) {
  const list = (name, words) => words.length > 0 && h("p", {}, h("b", {}, `${name}: `), commas(words.slice(0, 12).map((one) => wordLink(one, view.pos))));
  const others = view.other_pos.map((pos) => [" · ", wordLink(view.lemma, pos, `as ${POS[pos]}`)]);
  const readings = view.other_readings.map((one) => wordLink(one.lemma, one.pos, one.label));
  return h("div", { className: "summary" },
    h("h2", {}, view.lemma, " ", h("small", {}, POS[view.pos])),
    hint(`${view.zipf === null ? "Never seen" : `Zipf frequency ${fixed(view.zipf, 1)}`} · concreteness ${fixed(view.concreteness)}`, others, " · ", link("compare", { word: view.lemma }, "compare")),
    view.note && hint(`${view.note}.`),
    readings.length > 0 && h("p", {}, h("b", {}, "Other readings: "), commas(readings)),
    list("Similar", view.similar),
    list("Phrasal forms", view.phrasal_forms),
  );
}

function slider(values, columns) {
  const share = Math.round(100 * (1 - (values.weight ?? DEFAULT_WEIGHT)));
  const input = h("input", { type: "range", min: 0, max: 100, step: 5, value: share, "aria-label": "Share of pictures in the classes" });
  const output = h("output");
  const describe = () => (output.value = `${100 - input.value}% text, ${input.value}% pictures`);
  input.oninput = () => {
    const weight = (100 - input.value) / 100;
    describe();
    history.replaceState(null, "", address("word", { ...values, weight }));
    for (const column of columns) column.rerank(weight);
  };
  if (values.weight) input.oninput();
  describe();
  return h("div", { className: "slider" }, "Text", input, "Pictures", output);
}

function classList(rows) {
  if (!rows.length) return hint("Not seen in this source.");
  return h("ol", {}, rows.map((row) =>
    h("li", {}, bar(row.score / rows[0].score), link("class", { number: row.class }, row.members.slice(0, 5).join(" ")), h("span", { className: "figure" }, fixed(row.score))),
  ));
}

function relationColumn(view, column) {
  const node = h("section", { className: "card" }, h("h3", {}, column.title));
  if (column.classes) {
    const place = h("div", { className: "classes" }, classList(column.classes));
    node.append(h("h4", {}, "Classes", h("span", {}, "association")), place);
    node.rerank = (weight) => fill(place, async () => classList(await api("classes", { word: asLemma(view.lemma), pos: view.pos, relation: column.relation, weight })));
  }
  const rows = column.words.map((row) =>
    h("li", {}, bar(row.score), wordLink(row.word, column.partner_pos),
      h("a", {
        className: "figure",
        href: pairAddress(view.lemma, row.word, column),
        title: `Score ${fixed(row.score)}, logDice ${row.log_dice}`,
        "aria-label": `The pair with ${row.word}: ${row.text_count} in text, ${row.picture_count} in pictures`,
      }, column.by_log_dice ? `${row.text_count + row.picture_count} · ${fixed(row.log_dice, 1)}` : `${row.text_count} · ${row.picture_count}`)),
  );
  node.append(h("h4", {}, "Words", h("span", {}, column.by_log_dice ? "count · logDice" : "in text · in pictures")), h("ol", {}, rows));
  return node;
}

export function nounClass({ number }) {
  async function load() {
    const { size, nouns } = await api("class", { number });
    const list = (clustered) => h("p", {}, commas(nouns.filter((noun) => noun.clustered === clustered).map((noun) => wordLink(noun.word, "n"))));
    return [h("h2", {}, "Made from"), list(true), h("h2", {}, "Rarer nouns nearest to it"), list(false), hint(`${size} nouns in all.`)];
  }
  return { heading: `Noun class ${number ?? ""}`, load };
}

export function pair({ head, dependent, relation, exact }, model) {
  const words = { head: asLemma(head, !!exact), dependent: asLemma(dependent, !!exact), relation };
  async function load() {
    const [row] = await api("score", words);
    if (row.score == null) return hint(`No score: ${row.reason}.`);
    const sentences = model.examples ? await api("examples", words) : [];
    const parts = ["text", "pictures", "frequency", "latent", "concreteness", "teacher", "baseline"].map((part) => [part, fixed(row[`from_${part}`])]);
    const isBlended = row.from_baseline != null;
    return [
      h("h2", {}, wordLink(row.head_lemma), " + ", wordLink(row.dependent_lemma), " ", h("small", {}, row.relation)),
      h("p", {}, `Score ${fixed(row.score)}. Seen ${row.text_count} times in text and ${row.picture_count} in pictures.`),
      row.note && hint(`${row.note}.`),
      isBlended ? table(["Source", "Log odds added"], parts) : hint("This relation is scored by its count and logDice alone."),
      h("h2", {}, "Sentences"),
      sentences.map((one) => h("blockquote", {}, one.sentence, hint(`${one.file}, line ${one.line}`))),
      !sentences.length && (model.examples
        ? hint("None was kept for this pair.")
        : hint("This model holds no sentences. To see those of your corpus, run ", h("code", {}, "groundlex train --text CORPUS --examples -o MODEL"), " and then ", h("code", {}, "groundlex serve --model MODEL"), ".")),
    ];
  }
  return { heading: "A pair", load };
}

export function compare(values) {
  const controls = form("compare", "Compare", field("Word", "word", values.word, { required: true }), field("Second word (optional)", "other", values.other));
  async function load() {
    if (!values.word) {
      return hint("Give two words, such as ", link("compare", { word: "cut", other: "slice" }, "cut and slice"), ", or one to compare text with pictures.");
    }
    const groups = Map.groupBy(await api("compare", values), (row) => `${row.relation} (its ${row.role}s)`);
    return [...groups].slice(0, 8).map(([name, rows]) => {
      const sides = { first: `More with ${rows[0].first}`, shared: "Shared", second: `More with ${rows[0].second}` };
      const cards = Object.entries(sides).map(([side, title]) => {
        const items = rows.filter((row) => row.side === side).map((row) =>
          h("li", {}, wordLink(row.word), h("span", { className: "figure" }, `${row.first_count} : ${row.second_count}`)));
        return h("section", { className: "card" }, h("h3", {}, title), items.length ? h("ol", {}, items) : hint("None."));
      });
      return [h("h2", {}, name), h("div", { className: "columns" }, cards)];
    });
  }
  return { heading: "Side by side", controls, load };
}
