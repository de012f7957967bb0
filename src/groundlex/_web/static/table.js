// A user's own table: a preview, a choice of columns, and the results.
import { choice, counted, explained, fill, fixed, form, h, hint, message, table } from "./dom.js";
import { balance, notices, otherLanguage, takeAway } from "./parts.js";
import { api, withNotices } from "./server.js";
import { named, relationName } from "./terms.js";

const PAIR = { head: "Verbs (or nouns, with adjectives)", dependent: "Nouns (or adjectives)", relation: "Relations" };
const TASKS = {
  score: ["pairs, to score", PAIR],
  event: ["sentences or events, to score", { sentence: "Sentences", verb: "Verbs", subject: "Subjects", object: "Objects" }],
  paraphrase: ["metaphors, to paraphrase", { phrase: "Whole phrases", ...PAIR }],
  compose: ["compounds, to rate", { expression: "Compounds", modifier: "Modifiers", head: "Heads" }],
  match: ["verbs, to make stimuli for", { head: "Verbs", subject: "Subjects" }],
  balance: ["stimuli, to check their balance", { condition: "Conditions", dependent: "Nouns", head: "Verbs" }],
};
const ROLES = { obj: { head: "verbs", dependent: "nouns" }, amod: { head: "nouns", dependent: "adjectives" }, compound: { head: "last nouns", dependent: "first nouns" } };
const WIDE = ["first", "second", "third", "fourth"]; // The menus of a set that has a column for each condition.
const RELATIONS = ["obj", "subj", "iobj", "amod", "compound"].map((name) => [name, relationName(name)]);
// These outlast a change of view or of language. Until the user says what a table holds, its header does.
const chosen = { files: null, task: "score", isSaid: false, fields: {}, shown: null };

export function upload(values, model, results) {
  const input = h("input", { type: "file", required: true });
  input.files = chosen.files;
  const task = choice("It holds", "task", chosen.task, Object.entries(TASKS).map(([name, [text]]) => [name, text]));
  const [choices, preview] = [h("div", { className: "fields wide" }), h("div", { className: "wide" })];
  const controls = form((fields) => fill(results, () => send(fields)), "Score", h("label", {}, "Table (CSV, TSV or Excel)", input), task, preview, choices);

  controls.onchange = () => (chosen.fields = Object.fromEntries(new FormData(controls)));

  // A browser will not read a file again once it has changed on disk, until it is chosen again.
  async function bytes() {
    try {
      return await input.files[0].arrayBuffer();
    } catch {
      input.value = "";
      throw new Error("The file has changed since you chose it. Choose it again; your other choices are kept.");
    }
  }

  const show = () => input.files[0] && fill(preview, async () => {
    const was = { ...chosen.fields, ...Object.fromEntries(new FormData(controls)) };
    const { sheets, header, rows, ...likeliest } = await api("preview", { sheet: was.sheet }, await bytes());
    if (!chosen.isSaid && likeliest.task) was.task = chosen.task = controls.elements.task.value = likeliest.task;
    const column = (label, name, none) => choice(label, name, was[name], [["", none], ...header.map((one) => [one, one])]);
    const sheet = sheets.length > 1 && choice("Sheet", "sheet", likeliest.sheet, sheets.map((one) => [one, one]));
    if (sheet) sheet.onchange = show;
    choices.replaceChildren(...[
      sheet,
      ...Object.entries(TASKS[was.task][1]).map(([role, label]) => column(label, `${role}_column`, "(by its name)")),
      ...(was.task === "balance" ? WIDE.map((name, at) => column(`${at ? "Of" : "Or: nouns of"} condition ${at + 1}`, name, "(none)")) : []),
      !["event", "compose"].includes(was.task) && choice("The noun is", "relation", was.relation, [["", "(as the table says, or the object)"], ...RELATIONS]),
      column("Column to leave alone", "ignore", "(none)"),
      ["score", "compose"].includes(was.task) && choice("Frequency, length and concreteness", "properties", was.properties, { false: "leave out", true: "add" }),
    ].filter(Boolean));
    return [hint("The file begins:"), table(header, rows)];
  });
  input.onchange = task.onchange = (event) => {
    const isSaid = chosen.isSaid || event.target !== input;
    Object.assign(chosen, { files: input.files, task: controls.elements.task.value, isSaid, shown: null });
    fill(results, load);
    show();
  };
  show();

  async function send(fields) {
    fields = { ...fields, conditions: WIDE.map((name) => fields[name]).filter(Boolean).join(",") };
    const [body, name] = [await bytes(), `${input.files[0].name.replace(/\.\w+$/, "")}-scored`];
    const [view, told] = await withNotices("table", { ...fields, format: "page" }, body);
    const term = (column) => (fields.task === "compose" && column === "score" ? "transparency" : column);
    const lost = view.first_unscored.flatMap((row) => row.slice(0, view.own_columns)).join(" ");
    view.terms = view.columns.map(term);
    const relation = view.first[0]?.[view.columns.indexOf("relation")];
    const labels = { ...TASKS[fields.task][1], ...(["score", "paraphrase"].includes(fields.task) && (ROLES[relation] ?? ROLES.obj)) };
    const read = Object.entries(view.roles).map(([role, name]) => `${(labels[role] ?? (fields.conditions ? "nouns" : role)).toLowerCase()} in “${name}”`);
    const nodes = [
      view.unscored > view.rows / 2 && await otherLanguage(lost.slice(0, 2000), model),
      h("p", {}, h("b", {}, `${counted(view.rows - view.unscored, "row")} scored, ${view.unscored.toLocaleString("en")} not scored.`)),
      hint(`Read as ${TASKS[fields.task][0].split(",")[0]}, with ${read.join("; ")}.`),
      notices(told),
      takeAway(name, "table", fields, body),
      view.unscored > 0 && [h("h2", {}, "Not scored"), rowsOf(view, view.first_unscored, view.unscored)],
      view.unscored < view.rows && [h("h2", {}, "Results"), rowsOf(view, view.first, view.rows), explained(...view.terms.slice(view.own_columns))],
      view.balance && balance(view),
    ];
    Object.assign(chosen, { shown: { lang: model.lang, fields, nodes } });
    return nodes;
  }

  async function load() {
    if (!chosen.shown) return hint("Your own columns come back unchanged, with ours added.");
    return chosen.shown.lang === model.lang ? chosen.shown.nodes : send(chosen.shown.fields);
  }

  return { heading: "Work on a table of your own", controls, load };
}

function rowsOf({ columns, terms, own_columns: own }, rows, size) {
  const shown = columns.map((name, at) => at).filter((at) => at < own || rows.some((row) => row[at] !== null));
  const cell = (value, at) => {
    if (at < own || value === null) return value === null ? "" : String(value);
    if (typeof value === "number") return Number.isInteger(value) ? value : fixed(value);
    return columns[at].endsWith("relation") ? relationName(value) : /reason|note/.test(columns[at]) ? message(value) : String(value);
  };
  const names = shown.map((at) => (at < own ? columns[at] : named(terms[at]).replaceAll("_", " ")));
  return [table(names, rows.map((row) => shown.map((at) => cell(row[at], at)))), size > rows.length && hint(`These are the first ${rows.length}. The download has them all.`)];
}
