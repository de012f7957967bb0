// The views that take a text, tags, a compound or a table.
import { api, bar, choice, commas, field, fill, fixed, form, h, hint, link, request, table } from "./dom.js";

const LANGUAGES = { en: "English", de: "German" };
const SAMPLE = "The scandal poisoned the debate. The chef sliced the onions. The committee drank the staircase.";
let pasted = ""; // Kept out of the address, and so out of the browser's history.

export function check(values, model, results) {
  const text = h("textarea", { name: "text", rows: 7, required: true, placeholder: SAMPLE, value: pasted });
  const controls = form(() => ((pasted = text.value), fill(results, load)), "Check", h("label", { className: "wide" }, "Text", text));
  async function load() {
    if (!pasted) return hint("Paste some text to see its figurative and its odd phrases marked.");
    const flags = await api("check", {}, pasted);
    if (!flags.length) return hint("Nothing figurative or odd was found.");
    const rows = flags.map((flag) => [
      h("mark", { className: flag.flag }, flag.flag),
      flag.relation ? link("pair", { head: flag.head, dependent: flag.dependent, relation: flag.relation }, phrase(flag)) : phrase(flag),
      flag.suggestions.join(", "), fixed(flag.score), fixed(flag.metaphoricity),
    ]);
    return [marked(pasted, flags), table(["Flag", "Pair", "Paraphrases", "Plausibility", "Metaphoricity"], rows)];
  }
  return { heading: "Figurative and odd pairs", controls, load };
}

function phrase({ verb, particle, noun, relation }) {
  const words = relation === "subj" ? [noun, verb, particle] : [verb, particle, relation?.split(":")[1], noun];
  return words.filter(Boolean).join(" ");
}

// The server counts characters in sentences whose spaces it has tidied.
function marked(text, flags) {
  const lines = text.normalize().split("\n").map((line) => line.trim().replace(/\s+/g, " "));
  const [shown, flat] = [lines.join("\n"), lines.join(" ")];
  const marks = new Map();
  for (const flag of flags) {
    const from = lines.slice(0, flag.line - 1).reduce((sum, line) => sum + line.length + 1, 0);
    const sentence = flat.indexOf(flag.sentence, from - flag.sentence.length + 1);
    for (const part of ["verb", "noun"].filter((name) => flag[name])) {
      const before = [...flag.sentence].slice(0, flag[`${part}_start`]).join("");
      // A sentence that had markup is not in the text as it stands, but its words are.
      const at = sentence < 0 ? flat.indexOf(flag[part], from) : sentence + before.length;
      if (at >= 0) marks.set(at, [flag[part], flag]);
    }
  }
  let done = 0;
  const pieces = [...marks].sort(([one], [two]) => one - two).map(([at, [form, flag]]) => {
    const before = shown.slice(done, at);
    done = at + form.length;
    return [before, h("mark", { className: flag.flag, title: `${flag.flag}: ${flag.suggestions.join(", ")}` }, shown.slice(at, done))];
  });
  return h("p", { className: "card prose" }, pieces, shown.slice(done));
}

export function senses(values) {
  const controls = form("senses", "Show",
    field("Tags of one photo", "tags", values.tags, { required: true, size: 40 }),
    choice("Method", "method", values.method, { context: "context", paper: "paper" }));
  async function load() {
    if (!values.tags) return hint("Separate tags with spaces or commas. Try ", link("senses", { tags: "girl eating cake" }, "girl eating cake"), ".");
    const names = { n: "noun", v: "verb", a: "adjective", r: "adverb" };
    const rows = (await api("senses", values)).map((row) =>
      [row.tag, row.synset ?? row.reason, names[row.pos], row.description, row.runners_up_descriptions?.join("; ")]);
    return table(["Tag", "Sense", "Part of speech", "Meaning", "Runners-up"], rows);
  }
  return { heading: "What tags mean", controls, load };
}

export function compose(values, model) {
  const controls = form("compose", "Show",
    field("Compound or particle verb", "expression", values.expression, { required: true }),
    choice("Language", "lang", values.lang ?? model.lang, { [model.lang]: model.lang, ...LANGUAGES }));
  async function load() {
    if (!values.expression) {
      const samples = [["butterfly", "en"], ["couch potato", "en"], ["Feuerwerk", "de"], ["anstrahlen", "de"]];
      return hint("See how far it means what its parts mean. Try ", commas(samples.map(([expression, lang]) => link("compose", { expression, lang }, expression))), ".");
    }
    const row = await api("compose", values);
    const parts = [["Whole", row.expression, "score"], ["Modifier", row.modifier, "modifier_score"], ["Head", row.head, "head_score"]];
    const interval = (name) => (row[name] === null ? "" : `${fixed(row[`${name}_low`])} to ${fixed(row[`${name}_high`])}`);
    return [
      row.head && table(["Part", "Word", "From 0 (opaque) to 1 (transparent)", "80% interval"], parts.map(([part, text, name]) => [part, text, [bar(row[name] ?? 0), " ", fixed(row[name])], interval(name)])),
      row.evidence === "inferred" && hint("This is a guess from the parts alone: the expression itself was never met."),
      row.reason && hint(`${row.score === null ? "No score" : "One score is missing"}: ${row.reason}.`),
      row.signals.length > 0 && hint(`Signals: ${row.signals.join(", ")}.`),
      row.pictures?.map(gallery) ?? hint("To see pictures under each filter, start the server with ", h("code", {}, "--image-vectors VECTORS --images FOLDER"), "."),
    ];
  }
  return { heading: "A compound and its parts", controls, load };
}

function gallery({ word, numbers, kept }) {
  const strips = Object.entries(kept).map(([filter, marks]) => [
    h("h4", {}, filter, h("span", {}, `keeps ${marks.filter(Boolean).length} of ${marks.length}`)),
    h("div", { className: "pictures" }, numbers.map((number, at) => {
      const fate = marks[at] ? "kept" : "dropped";
      return h("img", { src: `api/picture?number=${number}`, alt: `${word}, picture ${at + 1}, ${fate}`, title: fate, className: fate });
    })),
  ]);
  return h("section", { className: "card" }, h("h3", {}, word), numbers.length ? strips : hint("No pictures."));
}

export function upload(values, model, results) {
  async function send({ file, ...options }) {
    const reply = await request("table", options, file);
    const name = `${file.name.replace(/\.\w+$/, "")}-scored.${options.format}`;
    const save = h("a", { href: URL.createObjectURL(await reply.blob()), download: name }, name);
    save.click();
    return h("p", {}, `Scored ${reply.headers.get("X-Rows")} rows: `, save);
  }
  const controls = form((fields) => fill(results, () => send(fields)), "Score and download",
    h("label", {}, "Table (CSV, TSV or Excel)", h("input", { type: "file", name: "file", required: true })),
    choice("It holds", "task", "score", { score: "pairs", compose: "compounds" }),
    field("Sheet (if several fit)", "sheet", "", { size: 12 }),
    field("Column to leave alone", "ignore", "", { size: 12 }),
    choice("Compounds' language", "lang", model.lang, { [model.lang]: model.lang, ...LANGUAGES }),
    choice("Word properties", "properties", "false", { false: "leave out", true: "add" }),
    choice("Download as", "format", "xlsx", { xlsx: "Excel", csv: "CSV", tsv: "TSV" }));
  const load = async () => hint("Pairs need the columns verb and noun (or head, dependent and relation); compounds need the column expression. Your own columns come back unchanged.");
  return { heading: "Score a table of stimuli", controls, load };
}
