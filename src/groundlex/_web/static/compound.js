// A compound, its parts, and their pictures under each filter.
import { asSentence, commas, explained, field, fixed, form, h, hint, link, scoreBar, table } from "./dom.js";
import { otherLanguage, spellings, takeAway } from "./parts.js";
import { api } from "./server.js";
import { named } from "./terms.js";

const SAMPLES = [["butterfly", "en"], ["couch potato", "en"], ["Feuerwerk", "de"], ["anstrahlen", "de"]];

export function compose(values, model) {
  const controls = form("compose", "Show", field("Compound or particle verb", "expression", values.expression, { required: true }));
  async function load() {
    if (!values.expression) {
      return hint("See how far it means what its parts mean. Try ", commas(SAMPLES.map(([expression, lang]) => link("compose", { expression, lang }, expression))), ".");
    }
    if (/[,;]/.test(values.expression)) return hint("Give one at a time here. A list can go to ", link("table", {}, "Table"), ".");
    const row = await api("compose", values);
    const parts = [["Whole", row.expression, "score"], ["Modifier", row.modifier, "modifier_score"], ["Head", row.head, "head_score"]].filter(([, word]) => word);
    const range = (name) => row[name] !== null && `${fixed(row[`${name}_low`])} to ${fixed(row[`${name}_high`])}`;
    const isScored = parts.some(([, , name]) => row[name] !== null);
    const signals = row.signals.map((name) => `signal_${name}`);
    return [
      row.evidence !== "seen" && await otherLanguage(values.expression, model),
      isScored && table(["Part", "Word", named("transparency"), named("interval")], parts.map(([part, text, name]) => [part, text, scoreBar(row[name]), range(name)])),
      row.evidence === "inferred" && hint("This is a guess from the parts alone: the expression itself was never met."),
      row.reason && hint(!isScored && "No score. ", asSentence(row.reason)),
      row.evidence !== "seen" && hint(await spellings(values.expression, "expression")),
      isScored && [hint(`This rests on: ${signals.map(named).join(", ")}.`), takeAway("compound", "compose", values)],
      row.pictures?.map(gallery),
      isScored && explained("transparency", "interval", ...signals, ...(row.pictures ?? []).flatMap(({ kept }) => Object.keys(kept))),
    ];
  }
  return { heading: "A compound and its parts", controls, load };
}

function gallery({ word, numbers, kept }) {
  const strips = Object.entries(kept).map(([filter, marks]) => [
    h("h4", {}, named(filter), h("span", {}, `keeps ${marks.filter(Boolean).length} of ${marks.length}`)),
    h("div", { className: "pictures" }, numbers.map((number, at) => {
      const fate = marks[at] ? "kept" : "dropped";
      return h("img", { src: `api/picture?number=${number}`, alt: `${word}, picture ${at + 1}, ${fate}`, title: fate, className: fate });
    })),
  ]);
  return h("section", { className: "card" }, h("h3", {}, word), numbers.length ? strips : hint("No pictures."));
}
