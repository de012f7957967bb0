// The views of a pair, and of a class of nouns.
import { asSentence, commas, counted, explained, fixed, h, hint, link, message, scoreBar, table } from "./dom.js";
import { asLemma, sentences, takeAway, wordLink } from "./parts.js";
import { api } from "./server.js";
import { named, relationName } from "./terms.js";

const SOURCES = ["text", "pictures", "frequency", "latent", "concreteness", "teacher", "baseline"].map((name) => `from_${name}`);
const KINDS = { amod: "na", pred: "na", compound: "nn", xcomp: "vv", advmod: " r", nmod: " n" };

// The parts of speech of a relation's head and dependent, as far as the relation and the link tell.
function kinds({ relation = "obj", head_pos, dependent_pos }) {
  if (relation === "conj") return [head_pos ?? dependent_pos, head_pos ?? dependent_pos];
  const [head, dependent] = [...(KINDS[relation.split(":")[0]] ?? "vn")].map((pos) => pos.trim());
  return [head_pos ?? head, dependent];
}

export function pair(values, model) {
  const { head, dependent, relation, exact } = values;
  const words = { head: asLemma(head ?? "", !!exact), dependent: asLemma(dependent ?? "", !!exact), relation };
  async function load() {
    const [row] = await api("score", words);
    if (row.score == null) {
      const unknown = row.dependent_lemma ? "head" : "dependent";
      return hint("No score. ", message(asSentence(row.reason), (offer) => link("pair", { ...values, [unknown]: offer }, offer)));
    }
    const examples = model.examples ? await api("examples", words) : [];
    const [headPos, dependentPos] = kinds(values);
    const both = [wordLink(row.head_lemma, headPos), wordLink(row.dependent_lemma, dependentPos)];
    const [first, second] = ["subj", "amod", "compound"].includes(row.relation) ? both.toReversed() : both;
    return [
      h("h2", {}, first, " + ", second, " ", h("small", {}, relationName(row.relation))),
      h("p", {}, `${named("score")} `, scoreBar(row.score)),
      h("p", {}, `Seen ${counted(row.text_count, "time")} in text`, model.grounded && ` and ${counted(row.picture_count, "time")} in pictures`, "."),
      row.note && hint(message(asSentence(row.note))),
      h("h2", {}, "Sentences"),
      examples.length ? [sentences(examples), takeAway("sentences", "examples", words)]
        : hint(model.examples ? "None was kept for this pair." : "This model holds no sentences. One that is trained on your own corpus can keep them."),
      h("h2", {}, "What the score rests on"),
      row.from_baseline == null ? hint("This relation is scored by its counts alone.")
        : table(["Source", "For (+) or against (−)"], SOURCES.map((name) => [named(name), fixed(row[name])])),
      takeAway("pair", "score", words),
      explained("score", ...(row.from_baseline == null ? [] : SOURCES)),
    ];
  }
  return { heading: "A pair", load };
}

export function nounClass({ number }) {
  async function load() {
    const { size, nouns } = await api("class", { number });
    const list = (clustered) => h("p", {}, commas(nouns.filter((noun) => noun.clustered === clustered).map((noun) => wordLink(noun.word, "n"))));
    return [h("h2", {}, "Made from"), list(true), h("h2", {}, "Rarer nouns nearest to it"), list(false), hint(`${counted(size, "noun")} in all.`), takeAway("class", "class", { number })];
  }
  return { heading: `Noun class ${number ?? ""}`, load };
}
