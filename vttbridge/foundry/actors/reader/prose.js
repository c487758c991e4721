/** What can be told from a description, in English, German, Spanish, French or Portuguese. */

const HP =
  "hit ?points?|hp|trefferpunkt\\w*|lebenspunkt\\w*|tp|points? de vie|pv|p(?:un|on)tos? de (?:golpe|vida)|pg";
const ZERO = "(?:0|zero|null|zéro|cero)";

/** "0 hit points", "Trefferpunkte auf 0 sinken", a death save, or a death that is averted. */
export const ZERO_HP = new RegExp(
  [
    `\\b${ZERO} (?:${HP})\\b(?! max)`,
    `(?<!(?:maximum de|maximalen?|máximo de(?: sus| seus)?) )\\b(?:${HP})\\b(?:(?!m[aá]xim)[^.,]){0,45} (?:to|reach(?:es)?|auf|a|à|até) ${ZERO}\\b`,
    "death sav|would die|dies only if|todesrettung|(?:salva\\S+|resistência|testes?|sauvegarde) (?:contr[ae]|de) (?:l?a )?m(?:uerte|orte?)\\b",
  ].join("|"),
  "i",
);

export const AT_LEAST_1_HP =
  /(at least|mindestens|wenigstens|au moins|(al|pelo|ao) menos|m[ií]nimo) (1|one|einen|un|um) /i;

export const NOT_RADIANT =
  /\b(acid|cold|fire|lightning|necrotic|poison|psychic|thunder|silver)|kälte|feuer|säure|\b(froid|feu|frío|fuego|frio|fogo)\b/i;

/** Ends with someone who is plainly not the item's holder. */
const OTHERS =
  /\b((an?|one|another|any|each|that) (\w+ ){0,2}(creature|enemy|ally|foe|humanoid)|target)\b((you|it) can see|of (you|it)|(?!\b(you|the|it|him|her)\b)[^,]){0,70}$/i;
const THINGS = /disappears|vanishes|spell (also )?ends|is destroyed|shatters|reverts|structure/i;
const RULES_WORDS = /\b(hit points?|damage|creature|target|saving throws?)\b/i;
const FOREIGN_WORDS = /\b(der|und|eine[nr]?|el|los|les|une|uma?|que)\b/;

/**
 * A description as it reads, near enough: no tags, and a link or a roll as its label or formula.
 * @param {string} html
 */
export function plainText(html) {
  return html
    .replace(/(?:\[\[[^[\]]*\]\]|@\w+\[[^[\]]*\])\{([^{}]*)\}/g, "$1")
    .replace(/\[\[(?:\/\w+ )?(?:formula=)?(\d[\dd]*)?[^[\]]*\]\]/g, "$1")
    .replace(/&(?:amp;)?reference\[(\w+)[^[\]]*\]/gi, "$1")
    .replace(/<\/(?:p|li|td|h\d)>/g, ". ")
    .replace(/<[^<>]*>|&nbsp;/g, " ")
    .replace(/\s+/g, " ")
    .replace(/ ?\.( \.)+/g, ".")
    .trim();
}

/**
 * Only English is known well enough to tell what it leaves out. Translations are often half done.
 * @param {string} text
 */
export function isEnglish(text) {
  return /\b(the|you|your)\b/i.test(text) && RULES_WORDS.test(text) && !FOREIGN_WORDS.test(text);
}

/**
 * Whose 0 HP a text may speak of. What is not plainly someone else's may be its holder's.
 * @param {string} text
 * @param {boolean} mayMakeThings As a spell or a figurine does, whose own end is nobody's death.
 */
export function zeroHpOf(text, mayMakeThings) {
  const leads = text
    .split(/(?<=[.!?]) /)
    .filter((sentence) => !(mayMakeThings && THINGS.test(sentence)))
    .flatMap((sentence) => [...sentence.matchAll(new RegExp(ZERO_HP, "gi"))])
    .map(({ input, index }) => input.slice(Math.max(0, index - 120), index));
  return { target: leads.length > 0, holder: leads.some((lead) => !OTHERS.test(lead)) };
}
