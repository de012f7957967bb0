// Each view returns its heading, its form, and a function that fetches its results.
import { api, failure, fill, h } from "./dom.js";
import { check, compose, senses, upload } from "./tools.js";
import { compare, nounClass, pair, word } from "./words.js";

const views = { word, class: nounClass, pair, compare, check, senses, compose, table: upload };
const main = document.querySelector("main");

function show(model) {
  const [name, search] = location.hash.slice(1).split("?");
  const current = Object.hasOwn(views, name) ? name : "word";
  const values = Object.fromEntries(new URLSearchParams(search));
  const results = h("section", { className: "results", "aria-live": "polite" });
  const { heading, controls, load } = views[current](values, model, results);
  for (const tab of document.querySelectorAll("nav a")) {
    tab.setAttribute("aria-current", tab.hash === `#${current}` ? "page" : "false");
  }
  document.title = [Object.values(values)[0], heading, "groundlex"].filter(Boolean).join(" · ");
  main.replaceChildren(h("h1", {}, heading), controls ?? "", results);
  (search ? main : (main.querySelector("input, textarea") ?? main)).focus({ preventScroll: true });
  fill(results, load);
}

try {
  const model = await api("model");
  addEventListener("hashchange", () => show(model));
  show(model);
} catch (error) {
  main.replaceChildren(failure(error));
}
