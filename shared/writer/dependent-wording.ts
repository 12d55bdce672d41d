import { withoutMarkers } from '../text/markers.ts';
import type { Sentence } from '../facts/section.ts';
import { keywords } from '../text/words.ts';
import type { Citable } from './section-work.ts';

const COMPARISON = new RegExp(
  String.raw`\b(?:(?:high|low|larg|small|bigg|cheap|fast|slow|long|short|new|old|earli|lat|strong|weak|great|few)(?:er|est)|` +
    String.raw`most|least|best|worst|top|leads?|leading|led|trails?|ahead|behind|only|both|all|none|first|last|ranks?|` +
    String.raw`doubl\w+|tripl\w+|halv\w+|twice|total|combined|together|majority|outperform\w*|exceeds?|than|above|below|half|same|rose|fell|grew)\b|` +
    '最|唯一|第一|首位|居首|领先|领跑|落后|垫底|翻倍|翻番|合计|总计|共计|高于|低于|均|增至|降至|一半',
  'gi',
);
const BACK_REFERENCE =
  /^(?:(?:it|its|they|their|this|these|that|those|both|he|she|his|her|the (?:same|former|latter)|by contrast|however)\b|该|其|这|此|它|他|她|相比)/i;
const SHARED_KEYWORDS = 2;

export function leansOnPrevious(text: string): boolean {
  return BACK_REFERENCE.test(text);
}

/** It ranks or totals in words of its own, which no source has vouched for. */
export function drawsComparison(sentence: Sentence, facts: Map<string, Citable>): boolean {
  const quotes = sentence.facts
    .flatMap((id) => facts.get(id)?.evidence ?? [])
    .join(' ')
    .toLowerCase();
  const words = withoutMarkers(sentence.text).match(COMPARISON) ?? [];
  return sentence.derivations.length > 0 || words.some((word) => !quotes.includes(word.toLowerCase()));
}

/** The facts are about the kind of thing that the sentence is about. */
export function bearsOn(sentence: Sentence, facts: Citable[]): boolean {
  const words = new Set(keywords(withoutMarkers(sentence.text)));
  return facts.some(
    (fact) => new Set(keywords(fact.evidence.join(' ')).filter((word) => words.has(word))).size >= SHARED_KEYWORDS,
  );
}
