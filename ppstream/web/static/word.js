// The view of a word: its profile, and the trend and the sentences of one preposition.

import { href } from "./address.js";
import { get } from "./api.js";
import { trendChart } from "./chart.js";
import { card, h, muted, table } from "./dom.js";
import { exampleList, noSentences } from "./examples.js";
import { fixed, number, plural } from "./format.js";

const PREPOSITIONS = 12;

export async function wordView({ word = "", kind, preposition, object }, stats) {
  if (stats?.sentences === 0) return { title: word, content: card(noSentences()) };
  if (!word.trim()) {
    return { content: card(muted("Its prepositions, their typical nouns, the trend by month and ",
      "the sentences behind each count will show here.")) };
  }
  const lang = stats?.language;
  let profiles;
  try {
    profiles = await get("profile", { word, limit: PREPOSITIONS });
  } catch (error) {
    if (!error.suggestions?.length) throw error;
    return { title: word, content: nearMatches(word, error.suggestions, lang), summary: error.message };
  }
  // Every reading is listed, and one is opened.
  const opened = profiles.find((each) => each.kind === kind) ?? profiles[0];
  const chosen = { word: opened.word, kind: opened.kind, object };
  chosen.preposition = preposition ?? opened.prepositions[0]?.word;
  const cards = profiles.map((each) => profileCard(each, each === opened ? chosen : {}, lang));
  return {
    title: opened.word,
    content: h("div", { class: "columns" },
      h("div", { class: "stack" }, cards), chosen.preposition && (await pairCards(chosen, lang))),
    summary: `Profile of ${opened.word}. ${chosen.preposition ? `Showing ${phrase(chosen)}.` : ""}`,
  };
}

const phrase = ({ word, preposition, object }) => [word, preposition, object].filter(Boolean).join(" ");

const nearMatches = (typed, words, lang) =>
  card(h("h2", {}, `The store has no noun or verb “${typed}”`), muted("Near matches:"),
    h("p", { class: "chips", lang },
      words.map((word) => h("a", { href: href("word", { word }), "data-key": word }, word))));

function profileCard({ word, kind, occurrences, prepositions }, chosen, lang) {
  const link = (preposition, object) => {
    const address = href("word", { word, kind, preposition, object });
    const isChosen = preposition === chosen.preposition && object === chosen.object;
    return h("a", { href: address, lang, "data-key": address, "aria-current": isChosen ? "true" : null },
      object ?? preposition);
  };
  const most = prepositions[0]?.frequency;
  const columns = [
    { title: "Preposition", kind: "lead", cell: (use) =>
      [link(use.word), h("i", { class: "meter", "--share": use.frequency / most })] },
    { title: "Frequency", kind: "number", cell: (use) => number(use.frequency) },
    { title: "Cooc", kind: "number", cell: (use) => fixed(use.cooc, 3) },
    { title: "logDice", kind: "number", cell: (use) => fixed(use.log_dice, 1) },
    { title: "Typical nouns", kind: "wide", cell: (use) =>
      h("div", { class: "chips" }, use.objects.map((noun) => link(use.word, noun.word))) },
  ];
  const marked = (use) => ({ class: use.word === chosen.preposition ? "chosen" : null });
  return h("section", { class: `card folding ${kind}` },
    h("h2", {}, h("span", { class: "tinted", lang }, word), " ",
      h("small", {}, `${kind} · ${plural(occurrences, "occurrence")}`)),
    prepositions.length
      ? [table(`Prepositions of ${word}`, columns, prepositions, marked),
        muted("An ambiguous sighting counts half. Cooc is the frequency for each occurrence.")]
      : muted("Not yet seen with a preposition."));
}

async function pairCards(chosen, lang) {
  const { word, kind, preposition } = chosen;
  const [chart, examples] = await Promise.all([
    // A store with no dates has sentences all the same.
    get("trend", { word, kind, preposition }).then(trendChart, (error) => muted(error.message)),
    get("examples", { ...chosen, limit: 6 }),
  ]);
  return h("div", { class: `stack ${kind}`, id: "detail" },
    card(h("h2", {}, "Trend of ", h("span", { lang }, phrase({ word, preposition }))), chart),
    card(h("h2", {}, "Sentences with ", h("span", { lang }, phrase(chosen))),
      exampleList(examples, lang)));
}
