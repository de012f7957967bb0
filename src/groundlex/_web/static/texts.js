// The views that take sentences, a text, a phrase or tags.
import { area, asSentence, choice, commas, explained, field, fill, fixed, form, h, hint, link, marked, message, scoreBar, table, wholeWord } from "./dom.js";
import { mending, notEnglish, onlyEnglish, otherLanguage, spellings, takeAway, wordLink } from "./parts.js";
import { api } from "./server.js";
import { named, POS, relationName } from "./terms.js";

const SAMPLES = {
  check: { en: "The scandal poisoned the debate. The committee drank the staircase.", de: "Der Koch schnitt die Zwiebel. Das Kind trank die Treppe." },
  event: { en: "The mechanic checked the brakes.\nThe journalist checked the brakes.", de: "Der Bäcker backt das Brot.\nDer Bäcker backt das Fahrrad." },
};
const WEAK = 0.75; // An argument that scores above this is not marked.
// Texts are kept here, and not in the address, so that they stay out of the browser's history.
const drafts = { check: "", event: "" };
const sent = { check: "", event: "" };

export function eventLink(sentence, text) {
  const node = link("event", {}, text);
  node.onclick = () => void (drafts.event = sent.event = sentence);
  return node;
}

function textView(name, label, button, model, results, load, ...fields) {
  const text = area(label, "text", drafts[name], { rows: 6, placeholder: SAMPLES[name][model.lang] ?? "" });
  // Once the text is edited, its old results do not come back with the view.
  text.oninput = (event) => ([drafts[name], sent[name]] = [event.target.value, ""]);
  return form(() => {
    // The server counts lines and characters in this very text.
    sent[name] = drafts[name].normalize().replace(/[\ufeff\u00ad\u200b]/g, "").replace(/\r\n?|[\v\f\x1c-\x1e\x85\u2028\u2029]/g, "\n");
    fill(results, load);
  }, button, text, fields);
}

export function check(values, model, results) {
  const which = choice("Show", "all", "false", { false: "vivid and odd uses", true: "every verb and adjective" });
  async function load() {
    const [text, options] = [sent.check, { all: which.querySelector("select").value }];
    if (!text.trim()) return hint(model.lexicon ? "Paste some text to see its figurative and its odd phrases marked." : "Paste some text to see its odd phrases marked. Metaphors are found in English only.");
    const other = await otherLanguage(text, model);
    const found = await api("check", options, text);
    if (!found.length) return other || hint(model.lexicon ? "Nothing figurative or odd was found." : "Nothing odd was found.", " Words that the model does not know are not judged.");
    const rows = found.map((row) => [
      row.flag && h("mark", { className: row.flag }, row.flag),
      row.relation ? link("pair", { head: row.head, dependent: row.dependent, relation: row.relation }, row.phrase) : row.phrase,
      row.suggestions.join(", "), fixed(row.score), fixed(row.metaphoricity),
    ]);
    return [
      other,
      flagged(text, found.filter((row) => row.flag)),
      table(["Flag", "Phrase", "Paraphrases", named("score"), named("metaphoricity")], rows),
      takeAway("flags", "check", options, text),
      explained("flags", "score", "metaphoricity"),
    ];
  }
  return { heading: "Figurative and odd phrases", controls: textView("check", "Text", "Check", model, results, load, which), load };
}

function flagged(text, flags) {
  const spans = Map.groupBy(flags.flatMap((row) => {
    const look = { className: row.flag, title: [row.flag, row.suggestions.join(", ")].filter(Boolean).join(": ") };
    return [[row.line, row.start, row.end, look], [row.noun_line, row.noun_column, row.noun_column + [...(row.noun ?? "")].length, look]];
  }).filter(([, start]) => start !== null), ([line]) => line);
  const lines = text.split("\n").map((line, at) => [marked(line, (spans.get(at + 1) ?? []).map((span) => span.slice(1))), "\n"]);
  return h("p", { className: "card prose" }, lines);
}

export function event(values, model, results) {
  async function load() {
    const text = sent.event;
    if (!text.trim()) return hint("Write a sentence on each line, to see how plausible its event is and which noun fits least.");
    const other = await otherLanguage(text, model);
    const rows = (await api("event", {}, text)).map((row) => [
      withWeakest(row),
      row.score === null ? message(asSentence(row.reason)) : scoreBar(row.score),
      [row.verb_lemma, ["subject", "object", "oblique"].map((role) => row[`${role}_lemma`] &&
        h("div", {}, `${role === "oblique" ? "" : `${role}: `}${row[`${role}_lemma`]} (${fixed(row[`${role}_score`])})`)), row.note && hint(row.note)],
      row.score !== null && row.evidence,
    ]);
    return [other, table(["Sentence", named("score"), "Read as", named("evidence")], rows), takeAway("events", "event", {}, text), explained("score", "weakest", "evidence")];
  }
  return { heading: "How plausible an event is", controls: textView("event", "Sentences", "Score", model, results, load), load };
}

function withWeakest({ sentence, weakest, weakest_word: word, ...row }) {
  const found = word && row[`${weakest}_score`] < WEAK && wholeWord(word).exec(sentence);
  if (!found) return sentence;
  const start = [...sentence.slice(0, found.index)].length;
  return marked(sentence, [[start, start + [...found[0]].length, { className: row.score < 0.35 ? "implausible" : "weak", title: "fits least" }]]);
}

export function paraphrase(values, model) {
  const methods = { blend: "best", mle: "by counts", lsp: "by classes in text", isp: "by classes in text and pictures" };
  const controls = form("paraphrase", "Show", field("A verb or an adjective, with its noun", "phrase", values.phrase, { required: true, size: 32 }), choice("Method", "method", values.method, methods));
  async function load() {
    if (!model.lexicon) return onlyEnglish("Paraphrases");
    if (!values.phrase) return hint("Say a metaphor in literal words. Try ", commas(["swallow anger", "prices soared", "bitter dispute"].map((phrase) => link("paraphrase", { phrase }, phrase))), ".");
    if (!/\S\s+\S/.test(values.phrase)) return hint("Add the noun too, as in “swallow anger”: it shows which sense is meant.");
    const [row] = await api("paraphrase", values);
    const other = row.reason && await notEnglish(values.phrase, model, "Paraphrases");
    if (other) return other;
    const pos = row.relation === "amod" ? "a" : "v";
    return [
      row.lemma && row.metaphoricity !== null && [
        h("h2", {}, wordLink(row.lemma, pos), " ", h("small", {}, `with “${pos === "a" ? row.verb : row.noun}” (${relationName(row.relation)})`)),
        h("p", {}, `${named("metaphoricity")} `, scoreBar(row.metaphoricity)),
      ],
      row.suggestions.length > 0 && h("p", { className: "card" }, commas(row.suggestions.map((word) => wordLink(word, pos)))),
      [row.reason, row.note].map((text) => text && hint(message(asSentence(text), mending("phrase")))),
      takeAway("paraphrases", "paraphrase", values),
      explained("metaphoricity", "paraphrase_methods"),
    ];
  }
  return { heading: "A metaphor in literal words", controls, load };
}

export function senses(values, model) {
  const controls = form("senses", "Show", area("Tags of one photo", "tags", values.tags),
    choice("Method", "method", values.method, { context: "by the scene", paper: "as published in 2015" }));
  async function load() {
    if (!model.lexicon) return onlyEnglish("Tags");
    if (!values.tags) return hint("Part the tags with spaces, commas or new lines. Try ", link("senses", { tags: "girl eating cake" }, "girl eating cake"), ".");
    const asked = { ...values, tags: values.tags.trim().replace(/\s*[\r\n]\s*/g, ",") };
    const rows = await Promise.all((await api("senses", asked)).map(async (row) => [
      row.tag,
      POS[row.pos],
      row.synset ? h("span", { title: row.synset }, row.description) : [asSentence(row.reason), await spellings(row.tag, "tags")],
      row.runners_up_descriptions?.map((text) => h("div", {}, text)),
    ]));
    const other = await notEnglish(values.tags, model, "Tags");
    return [other, table(["Tag", "Part of speech", named("senses"), "Next likeliest"], rows), takeAway("senses", "senses", asked), explained("senses", "tag_methods")];
  }
  return { heading: "What tags mean", controls, load };
}
