// The page's plain words, each with what it means.

export const POS = { v: "verb", n: "noun", a: "adjective", r: "adverb" };

export const TERMS = {
  score: ["Plausibility", "From 0 to 1. Near 0 is nonsense, about .5 is possible but odd, and near 1 is typical."],
  event_score: ["Plausibility of the event", "The same for the whole sentence, whose nouns must also belong together."],
  salience: ["Salience", "Common, and commoner than chance: what a dictionary would list first."],
  count: ["Count", "How often the two were seen together: in text, and in captions or tags of pictures."],
  logdice: ["Strength (logDice)", "How much of the two words' use is with each other. 14 is the most, and over 7 is strong."],
  frequency: ["Frequency", "On the Zipf scale: 3 is once in a million words, and each step is ten times as often."],
  length: ["Length", "In letters."],
  concreteness: ["Concreteness", "An estimate from 0 (abstract) to 1 (can be seen and touched). It is no human rating."],
  classes: ["Classes", "Groups of like nouns, by how much the word prefers each. The slider mixes text and pictures."],
  uses: ["Uses", "Partners grouped by meaning. Pictured: seen in captions. Figurative: an extension of a physical sense. Literal: neither."],
  compared: ["More with, and shared", "A partner is shared if its share differs by less than a factor of four between the two sides."],
  weakest: ["Weakest", "The subject, object or other noun that fits the event least."],
  evidence: ["Evidence", "Seen: met in the model's sources. Inferred: worked out from like words."],
  metaphoricity: ["Figurative", "The chance, from 0 to 1, that the word is used figuratively here."],
  flags: ["Flags", "Figurative: a vivid metaphor. Implausible: a noun that makes no sense with its verb."],
  transparency: ["Transparency", "From 0 (opaque, as butterfly) to 1 (it means just what its parts mean, as apple juice)."],
  interval: ["Likely range", "People's mean rating should lie here four times in five."],
  difference: ["Difference", "The largest gap between two conditions, in standard deviations. Below .2 is well matched."],
  conditions: ["Conditions", "Plausible is typical, unlikely could still happen, and impossible could not. Implausible is impossible where the verb allows."],
  designs: ["Designs", "Matched: other nouns, alike in their properties. Crossed: two items swap nouns; with two items a verb, two subjects do. Reversed: subject and object change places."],
  frame: ["Frame", "A sentence with {subject}, {verb} and {noun}. Articles are made to agree. {noun:plural} and {verb:present} give other forms."],
  senses: ["Sense", "Its other names, its kind in brackets, and key words of its definition in WordNet."],
  tag_methods: ["Methods", "By the scene: what photographers usually mean, and the other tags. As published in 2015: the senses that are nearest each other in WordNet."],
  paraphrase_methods: ["Methods", "Best: a dictionary of uses, WordNet and fit with the noun. The others were published in 2015, and rank related verbs by counts, or by noun classes."],
  from_text: ["Counts in text", "How often the pair was seen in writing."],
  from_pictures: ["Counts in pictures", "How often it was seen in captions."],
  from_frequency: ["Each word's frequency", "Common words meet by chance."],
  from_latent: ["Like words", "What similar verbs do with similar nouns."],
  from_concreteness: ["Concreteness", "Whether the noun is as concrete as the word's usual ones."],
  from_teacher: ["Language models", "Their judgement, recorded when the model was built."],
  from_baseline: ["Starting point", "The same for every pair of this kind."],
  signal_text: ["use in text", "How alike the whole and its parts are used in writing."],
  signal_imagined: ["imagined pictures", "How alike a vision model expects them to look."],
  signal_visual: ["your pictures", "How alike their pictures are."],
  signal_lexicon: ["WordNet", "Whether the whole is a kind of its part, or is defined by it."],
  signal_parts: ["the parts", "How other compounds with these parts are rated."],
  signal_dictionary: ["a model-labelled dictionary", "Ratings that a language model wrote."],
  dispersion: ["Words whose pictures are alike", "All of a word's pictures are dropped if they differ too much."],
  imageability: ["Words that are easy to picture", "By the norms that the server was given."],
  clustering: ["The largest group of like pictures", "Pictures that are unlike the rest are dropped."],
  components: ["The largest chain of like pictures", "The same, more leniently."],
};

export const named = (name) => TERMS[name]?.[0] ?? name;

const RELATIONS = {
  subj: "subject", obj: "object", iobj: "indirect object", amod: "adjective and noun", compound: "compound",
  pred: "noun and what it is said to be", advmod: "adverb", xcomp: "verb after a verb", conj: "joined by and or or",
  cooc: "tags of one photo", "nmod:gen": "genitive", "obl:gen": "genitive", "obl:dat": "dative", "nmod:dat": "dative",
};
export const relationName = (name) => RELATIONS[name] ?? `noun after “${name.split(":")[1]}”`;

// The server's messages name relations as tables do. What the user typed stands in quotation marks.
export function inPlainWords(text) {
  return text.replace(/"[^"]*"|\b(?:(?:obl|nmod):\p{L}+|subj|obj|iobj|amod|advmod|xcomp|conj|pred|cooc)(?!\p{L})/gu, (found) => (found[0] === '"' ? found : relationName(found)));
}
