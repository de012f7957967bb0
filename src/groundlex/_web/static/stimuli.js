// The stimulus builder.
import { action, area, asSentence, choice, counted, explained, field, fill, fixed, form, h, hint, link, message, table, wholeWord } from "./dom.js";
import { balance, download, mending, notices, otherLanguage, takeAway } from "./parts.js";
import { step, withNotices } from "./server.js";
import { named } from "./terms.js";

const PROPERTIES = ["frequency", "length", "concreteness"];
const CONDITIONS = [["2", "plausible, implausible"], ["3", "plausible, unlikely, impossible"], ["plausible,unlikely", "plausible, unlikely"], ["plausible,impossible", "plausible, impossible"]];
const VARIED = { obj: "the object", subj: "the subject", instrument: "the instrument", place: "the place", amod: "the noun after an adjective" };
const SAMPLES = { en: "peel, park, knit, arrest, sign, plant", de: "schälen, parken, stricken, verhaften, pflanzen" };
const words = (text) => (text ?? "").split(/[,;\t\r\n]/).map((word) => word.trim()).filter(Boolean);
let norms = null; // A file's name and bytes.

// The pins of a verb or a condition that has left the set go with it, and all go if another noun is varied.
function stillPinned(before, now) {
  if (now.relation !== (before.relation ?? "obj") && now.pin === (before.pin ?? "")) return [];
  const conditions = (values) => words(new Map(CONDITIONS).get(values.conditions ?? "2"));
  const gone = (list) => new Set(list(before)).difference(new Set(list(now)));
  const [verbs, names] = [gone((values) => words(values.verbs)), gone(conditions)];
  return words(now.pin).filter((pin) => !verbs.has(pin.split(":")[0]) && !names.has(pin.split(/[:=]/)[1]));
}

export function stimuli(values, model, results) {
  const on = words(values.on ?? "frequency,length");
  const score = values.design === "reversed" ? "event_score" : "score"; // A reversal has the same two nouns.
  const file = h("input", { type: "file" });
  file.onchange = async () => (norms = file.files[0] && { name: file.files[0].name, bytes: await file.files[0].arrayBuffer() });
  const controls = form("stimuli", "Make the set",
    area("Verbs, parted by commas or new lines", "verbs", values.verbs),
    choice("Conditions", "conditions", values.conditions, CONDITIONS),
    choice("Vary", "relation", values.relation, VARIED),
    choice("Design", "design", values.design, { matched: "matched", crossed: "crossed", reversed: "reversed" }),
    h("fieldset", {}, h("legend", {}, "Match on"), PROPERTIES.map((name) =>
      h("label", { className: "tick" }, h("input", { type: "checkbox", name: `on_${name}`, checked: on.includes(name) }), named(name)))),
    h("details", { className: "wide", open: ["frame", "subject", "object", "pin", "ban"].some((name) => values[name]) }, h("summary", {}, "More choices"), h("div", { className: "fields" },
      field("Sentence frame", "frame", values.frame, { size: 44, placeholder: model.lang === "de" ? "Gestern {verb} der {subject} einen {noun}." : "Yesterday the {subject} {verb} a {noun}." }),
      field("Subjects", "subject", values.subject, { placeholder: "chosen for you" }),
      field("Object, if another noun varies", "object", values.object, { placeholder: "chosen for you" }),
      PROPERTIES.map((name) => field(`Largest gap in ${name}`, `most_${name}`, values[`most_${name}`], { type: "number", min: 0, step: "any" })),
      field("Items for each verb", "per_verb", values.per_verb ?? 1, { type: "number", min: 1, max: 100 }),
      field("Seed", "seed", values.seed ?? 0, { type: "number", min: 0 }),
      field("Pinned", "pin", values.pin, { size: 30 }),
      field("Banned nouns", "ban", values.ban, { size: 30 }),
      h("label", {}, norms ? `Your norms (now ${norms.name})` : "Your norms, a word a row", file),
      field("Its columns to match on", "own", on.filter((name) => !PROPERTIES.includes(name)).join(", ")),
    )));
  const typed = controls.values;
  controls.values = (fields = typed()) => {
    const matched = [...PROPERTIES.filter((name) => fields[`on_${name}`]), ...words(fields.own)];
    const kept = Object.entries(fields).filter(([name]) => !/^(on_|own$)/.test(name));
    return { ...Object.fromEntries(kept), pin: stillPinned(values, fields).join(", "), on: matched.join(",") || "," };
  };

  // Pinning and banning keep the reader's place on the page.
  function change(name, edit) {
    controls.elements[name].value = values[name] = edit(words(values[name])).join(", ");
    step("stimuli", values);
    return fill(results, load);
  }

  function cell(row, condition) {
    const [noun, key] = [row[condition], `${row.verb}:${condition}=`];
    const isPinned = words(values.pin).includes(key + noun);
    const unpinned = (pins) => pins.filter((pin) => pin !== key + noun);
    const pin = (word) => change("pin", (pins) => [...unpinned(pins), key + word]);
    const ban = () => ((values.pin = controls.elements.pin.value = unpinned(words(values.pin)).join(", ")), change("ban", (bans) => [...bans, noun]));
    return [
      h("div", {}, row[`${condition}_sentence`]),
      h("div", { className: "actions" },
        h("b", {}, noun), h("span", { className: "hint", title: named(score) }, fixed(row[`${condition}_${score}`])),
        action(isPinned ? "Unpin" : "Pin", () => (isPinned ? change("pin", unpinned) : pin(noun)), { "aria-label": `${isPinned ? "Unpin" : "Pin"} ${noun}` }),
        action("Ban", ban, { "aria-label": `Ban ${noun}` })),
      row[`${condition}_others`]?.length > 0 && h("div", { className: "actions hint" }, "or", row[`${condition}_others`].map((word) => action(word, () => pin(word), { title: "Use this noun" }))),
    ];
  }

  async function load() {
    if (!values.verbs) {
      const verbs = SAMPLES[model.lang] ?? model.suggestions.join(", ");
      return [hint("Get a noun and a sentence for each verb in each condition. Try ", link("stimuli", { verbs, conditions: 3 }, verbs), "."), explained("conditions", "designs", "frame")];
    }
    const tolerance = PROPERTIES.filter((name) => values[`most_${name}`]).map((name) => `${name}=${values[`most_${name}`]}`).join(";");
    const [asked, body] = [{ ...values, verbs: words(values.verbs).join(","), on: values.on ?? "frequency,length", tolerance }, norms?.bytes ?? ""];
    const [view, told] = await withNotices("match", { ...asked, format: "page" }, body);
    const conditions = ["plausible", "unlikely", "implausible", "impossible"].filter((name) => name in view.items[0]);
    const rows = view.items.map((row) => [
      [row.verb, row.evidence === "inferred" && h("div", { className: "hint" }, "guessed: read it closely")],
      ...conditions.map((condition, at) => (row.plausible ? cell(row, condition) : !at && message(asSentence(row.reason), (word, wrong) => mending(wholeWord(wrong).test(values.verbs) ? "verbs" : "pin")(word, wrong)))),
    ]);
    const made = view.items.filter((row) => row.plausible).length;
    return [
      made < rows.length && await otherLanguage(values.verbs, model),
      h("p", {}, `${counted(made, "item")}${made < rows.length ? `, and ${rows.length - made} that could not be made` : ""}.`),
      notices(told),
      made > 0 && takeAway("stimuli", "match", asked, body, download("Download the lists", "lists.csv", "match", { ...asked, format: "lists" }, body)),
      table(["Verb", ...conditions], rows),
      explained("conditions", "designs", "frame", score),
      made > 0 && balance(view),
    ];
  }
  return { heading: "Make a set of stimuli", controls, load };
}
