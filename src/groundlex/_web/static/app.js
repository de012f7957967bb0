// Each view returns its heading, its form, and a function that fetches its results.
import { compare } from "./compare.js";
import { compose } from "./compound.js";
import { failure, fill, h } from "./dom.js";
import { nounClass, pair } from "./pair.js";
import { address, api, current } from "./server.js";
import { stimuli } from "./stimuli.js";
import { upload } from "./table.js";
import { check, event, paraphrase, senses } from "./texts.js";
import { word } from "./word.js";

const views = { word, class: nounClass, pair, compare, event, stimuli, check, paraphrase, senses, compose, table: upload };
const OF_ONE_LANGUAGE = { pin: null, ban: null };
const main = document.querySelector("main");
const language = document.querySelector("#language");
const models = new Map();
const scrolled = new Map();
const last = new Map(); // The values that each view was left with, in each language.
let shownAt = null;

async function show() {
  const { view, values } = current();
  const name = Object.hasOwn(views, view) ? view : "word";
  const entry = history.state?.entry ?? Math.random();
  history.replaceState({ entry }, "");
  shownAt = null;
  if (!models.has(values.lang)) models.set(values.lang, await api("model"));
  const model = models.get(values.lang);
  const results = h("section", { className: "results", "aria-live": "polite" });
  const { heading, controls, load } = views[name](values, model, results);
  for (const tab of document.querySelectorAll("nav a")) {
    const [target] = tab.hash.slice(1).split("?");
    tab.href = address(target, target === name ? {} : last.get(`${target} ${model.lang}`));
    tab.setAttribute("aria-current", target === name ? "page" : "false");
  }
  language.replaceChildren(...Object.entries(model.languages).map(([value, text]) => h("option", { value, selected: value === model.lang }, text)));
  const [first] = Object.entries(values).filter(([key]) => key !== "lang").map(([, value]) => value);
  document.title = [first?.slice(0, 40), heading, "groundlex"].filter(Boolean).join(" · ");
  main.replaceChildren(h("h1", {}, heading), controls ?? "", results);
  (first ? main : (main.querySelector("input, textarea") ?? main)).focus({ preventScroll: true });
  await fill(results, load);
  if (!results.isConnected) return;
  scrollTo(0, scrolled.get(entry) ?? 0);
  shownAt = entry;
}

const showSafely = () => show().catch((error) => main.replaceChildren(failure(error)));
// Results come late, so the browser would restore a position on a page that is still empty.
history.scrollRestoration = "manual";
addEventListener("scroll", () => shownAt && scrolled.set(shownAt, scrollY));
addEventListener("hashchange", ({ oldURL }) => {
  const { view, values } = current(oldURL ? new URL(oldURL) : location);
  last.set(`${view} ${models.get(values.lang)?.lang}`, values);
  showSafely();
});
language.onchange = () => {
  const [{ view, values }, form] = [current(), main.querySelector("form")];
  location.hash = address(view, { ...((form?.isEdited && form.values?.()) || values), ...OF_ONE_LANGUAGE, lang: language.value });
};
showSafely();
