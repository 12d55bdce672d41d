import { hasCjk, keywords } from '../../../text/words.ts';

/** Words that hedge, report, negate or only link a thing to its figure. */
const LIGHT = new Set(
  keywords(`approximately roughly around nearly almost estimated expected projected reported reportedly said says according
    currently now still already also total overall stands stood reached amounts amounted came comes set scheduled planned
    never cannot longer don doesn didn isn aren wasn won forecast due slated put puts posted recorded generated
    earned totalled worldwide globally people number`),
);
const CJK_LIGHT =
  /大约|约|预计|计划|目前|已经|已|尚未|没有|并未|未|不|为|达到|达|共设|共计|总计|合计|总共|共|总|将|于|在|设有|拥有|现有|有|的|了|是|正式/g;
/** Who says it is no part of what is said. */
const ATTRIBUTION =
  /\baccording to [^,.;]{1,60}|, [^,.;]{1,40} (?:said|says|shows|reported|announced|confirmed)(?=\.?$)|^(?:officials|analysts|sources|reports|the company) (?:said|says?|confirmed)\b|^根?据[^，。]{1,20}，/gi;
/** "Plan A", "phase I" and "the US" are told apart by what would otherwise be a stop word. */
const LABEL = /(?<=\p{L} )(?:[A-Z]|US|IT|WHO)\b(?!['’])/gu;
/** Each line's words count as its first. */
const SYNONYMS = new Map(
  ['employ employees staff workers workforce headcount', 'cost price', 'founded established', 'begin began start']
    .map(keywords)
    .flatMap((words) => words.map((word) => [word, words[0]!] as const)),
);

/**
 * The terms in which two wordings of one statement agree, in order. Chinese gives single characters, since moving a
 * word changes the pairs around it.
 */
export function gistOf(text: string): string[] {
  const spaced = text.replace(ATTRIBUTION, ' ').replace(CJK_LIGHT, ' ').replace(LABEL, 'label$&');
  return keywords(spaced)
    .filter((term) => !LIGHT.has(term))
    .flatMap((term) => (hasCjk(term) ? term.split('') : (SYNONYMS.get(term) ?? term)));
}
