// Two words side by side, or one word in text and in pictures.
import { choice, explained, field, form, h, hint, link } from "./dom.js";
import { notices, pairLink, takeAway, twoWords, unknown } from "./parts.js";
import { address, withNotices } from "./server.js";
import { withPos } from "./word.js";

const OPEN = 6; // Relations that are shown at first.

export function compare(values, model) {
  const controls = form("compare", "Compare",
    withPos(field("Word", "word", values.word, { required: true }), values.pos).toSpliced(1, 0,
      field(model.grounded ? "Second word (optional)" : "Second word", "other", values.other, { required: !model.grounded })),
    choice("Partners", "top", values.top, { 10: "10", 30: "30", 100: "100" }));
  async function load() {
    if (!values.word || !(values.other || model.grounded)) {
      const [word, other] = model.suggestions;
      return hint("Give two words, such as ", link("compare", { word, other }, `${word} and ${other}`), model.grounded && ", or one to compare text with pictures", ".");
    }
    const two = !values.other && twoWords(values.word);
    if (two) return location.replace(address("compare", { ...values, word: two[0], other: two[1] }));
    let rows, told;
    try {
      [rows, told] = await withNotices("compare", values);
    } catch (error) {
      const wrong = error.message.includes(`"${values.word}"`) ? "word" : "other";
      return unknown(error, values[wrong] ?? "", model, (offer) => link("compare", { ...values, [wrong]: offer }, offer));
    }
    const groups = [...Map.groupBy(rows, (row) => `${row.relation} ${row.role}`).values()].map(sides);
    return [
      notices(told),
      takeAway("comparison", "compare", values),
      groups.slice(0, OPEN),
      groups.length > OPEN && h("details", {}, h("summary", {}, "Further relations"), groups.slice(OPEN)),
      explained("compared", "count"),
    ];
  }
  return { heading: "Side by side", controls, load };
}

function sides(rows) {
  const titles = { first: `More with ${rows[0].first}`, shared: "Shared", second: `More with ${rows[0].second}` };
  const cards = Object.entries(titles).map(([side, title]) => {
    const items = rows.filter((row) => row.side === side).map((row) => {
      const to = (which, text) => (row[`${which}_count`] ? pairLink(row[`${which}_lemma`], row.pos, row.word, row, text) : text);
      return h("li", {}, to(side === "second" ? side : "first", row.word), h("span", { className: "figure" }, to("first", row.first_count), " : ", to("second", row.second_count)));
    });
    return h("section", { className: "card" }, h("h3", {}, title), items.length ? h("ol", {}, items) : hint("None."));
  });
  return [h("h2", {}, rows[0].label), h("div", { className: "columns" }, cards)];
}
