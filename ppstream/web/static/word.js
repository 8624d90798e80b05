// The view of a word: its profile, with the sentences and the trend of one entry opened in it.

import { entryHref, href } from "./address.js";
import { get } from "./api.js";
import { entryDetail } from "./concordance.js";
import { card, h, link, muted, table } from "./dom.js";
import { noSentences } from "./examples.js";
import { colour, fixed, number, percent, plural } from "./format.js";

const PREPOSITIONS = 12;
const SECTIONS = { object: "Governed", adjunct: "Adjuncts", null: "Prepositions" };
const LEGEND = {
  Sightings: "The phrases that the model attached to this word.",
  Object: "The probability that the word governs the phrase, as in warten auf den Zug.",
  logDice: "How exclusively two words keep company: 14 if they only occur together, and one less " +
    "for each halving. It orders the typical nouns.",
  "<person>": "A class. Each stands for all names, numbers, dates or pronouns of its kind; " +
    "<da> stands for darauf, damit and the like.",
};

export async function wordView(values, stats) {
  const { word = "", lemma, source, since, until } = values;
  if (stats?.sentences === 0) return { title: word, content: card(noSentences()) };
  if (!word.trim() && !lemma) {
    return { content: card(muted("Its prepositions by case and role, their typical nouns, the ",
      "trend and every sentence behind each count will show here.")) };
  }
  const lang = stats?.language;
  const within = { source, since, until };
  let typed, profiles;
  try {
    typed = word.trim() && (await get("lookup", { word }));
    const name = !typed ? { word: lemma, kind: values.kind, exact: true }
      : typed.preposition ? { word: typed.word, kind: typed.kind, exact: true } : { word };
    profiles = await get("profile", { ...name, ...within, limit: PREPOSITIONS });
  } catch (error) {
    if (!error.suggestions?.length) throw error;
    const heading = h("h2", {}, `The store has no word “${word || lemma}”`);
    const content = card(heading, nearMatches("Near matches:", error.suggestions, lang));
    return { title: word, content, summary: error.message };
  }
  // Every reading is listed, and one is opened.
  const opened = profiles.find((each) =>
    each.kind === values.kind && each.word === (lemma ?? each.word)) ?? profiles[0];
  const state = { ...values, lemma: opened.word, kind: opened.kind };
  if (!state.preposition) Object.assign(state, { preposition: typed.preposition, object: typed.object || undefined });
  const row = !state.after && chosenRow(opened, state);
  if (!state.preposition && row) Object.assign(state, { preposition: row.word, case: caseOf(row) });
  const detail = state.preposition && (await entryDetail(state, lang));
  const cards = profiles.map((each) =>
    profileCard(each, { word, ...within }, each === opened ? { ...state, row, detail } : {}, lang));
  return {
    title: opened.word,
    content: [
      typed.suggestions?.length > 0 && card(nearMatches("Did you mean", typed.suggestions, lang)),
      cards,
      card(h("dl", { class: "legend" },
        Object.entries(LEGEND).map(([term, meaning]) => [h("dt", {}, term), h("dd", {}, meaning)]))),
    ],
    summary: `Profile of ${opened.word}. ${state.preposition ? `Showing ${state.preposition}.` : ""}`,
  };
}

const caseOf = (entry) => entry.case ?? "none";

const entriesOf = ({ prepositions }) =>
  prepositions.flatMap((use) => use.cases)
    .sort((a, b) => (b.role === "object") - (a.role === "object") || b.spread - a.spread);

const chosenRow = (profile, state) =>
  entriesOf(profile).find((entry) =>
    entry.word === (state.preposition || entry.word) && caseOf(entry) === (state.case ?? caseOf(entry)));

const nearMatches = (title, words, lang) =>
  h("p", { class: "chips" }, h("span", { class: "muted" }, title),
    words.map((lemma) => link(href("word", { lemma }), { lang }, lemma)));

/** `kept` goes into each link. `chosen` is empty unless this is the reading that is open. */
function profileCard(profile, kept, chosen, lang) {
  const { word, kind, occurrences } = profile;
  const entries = entriesOf(profile);
  const to = (entry, object, attributes, ...children) => {
    const address = href("word", {
      ...kept, lemma: word, kind, preposition: entry.word, case: caseOf(entry), object,
    });
    const isChosen = entry === chosen.row && object === chosen.object;
    return link(address, { lang, "aria-current": isChosen ? "true" : null, ...attributes }, children);
  };
  const most = Math.max(...entries.map((entry) => entry.sightings));
  const columns = [
    { title: "Preposition", kind: "lead", cell: (entry) => [
      to(entry, undefined, {}, entry.word, entry.case && ` + ${entry.case}`),
      h("i", { class: "meter", "--share": entry.sightings / most })] },
    { title: "Sightings", kind: "number", cell: (entry) => number(entry.sightings) },
    { title: "Object", kind: "number", cell: (entry) => entry.score !== null && percent(entry.score) },
    { title: "logDice", kind: "number", cell: (entry) => fixed(entry.log_dice, 1) },
    { title: "Typical nouns", kind: "wide", cell: (entry) => h("div", { class: "chips" },
      entry.objects.map((noun) => to(entry, noun.word, {}, noun.word)),
      entry.classes.slice(0, 2).map((each) => to(entry, each.word, { class: "class" }, each.word))) },
  ];
  const sections = Object.entries(SECTIONS).map(([role, title]) => {
    const own = entries.filter((entry) => String(entry.role) === role);
    return own.length > 0 && [h("h3", {}, title), table(`${title}: ${word}`, columns, own, {
      attributes: (entry) => ({ class: entry === chosen.row ? "chosen" : null }),
      under: (entry) => entry === chosen.row && chosen.detail,
    })];
  });
  return h("section", { class: `card folding profile ${colour(kind)}` },
    h("h2", {}, h("span", { class: "tinted", lang }, word), " ",
      h("small", {}, `${kind} · ${plural(occurrences, "occurrence")}`)),
    !chosen.row && chosen.detail, // a link may name an entry that is too rare to be listed
    entries.length ? sections : muted("No phrase was attached to it."),
    afterPrepositions(profile, { ...kept, word: null }, lang));
}

function afterPrepositions({ word: object, after }, kept, lang) {
  const heads = ({ preposition, heads }) => h("div", { class: "chips" }, heads.map((head) =>
    link(entryHref({ ...head, preposition, object }, kept), { lang }, head.word)));
  return after.length > 0 && [h("h3", {}, "After a preposition"), table(`After: ${object}`, [
    { title: "Phrase", kind: "lead", cell: ({ preposition }) =>
      link(href("word", { ...kept, lemma: object, kind: "noun", preposition, after: 1 }), { lang }, `${preposition} ${object}`) },
    { title: "Sightings", kind: "number", cell: (use) => number(use.sightings) },
    { title: "Typical heads", kind: "wide", cell: heads },
  ], after)];
}
