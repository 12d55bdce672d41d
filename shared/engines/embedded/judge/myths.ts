import { countWords, keywords } from '../../../text/words.ts';
import { oddsOf, type Scorer } from './entailment.ts';
import { flipsNegation } from './negation.ts';
import type { Objection } from './objection.ts';
import { type PremiseSentence, TABLE_ROW } from './premise.ts';

/** What the model is asked of the line that a sentence stands under. Only a lead-in can say the second. */
const DENIALS = ['This is about false beliefs.', 'These claims are not true.'];
const DENIES = -0.25;
/** The model half agrees with anything of a vague heading, so it must also firmly reject the opposite. */
const CONTROL = 'This is about real events.';
const LEAST_MARGIN = 6.5;
/** A longer heading states the myth, and what stands under it is the answer. */
const MOST_LABEL_WORDS = { heading: 4, lead: 12 };
const LABEL = /^[^:：\d]{2,30}\d{0,2}[:：]/;
const RETORT =
  /^(?:in (?:fact|reality|truth)|actually|the (?:truth|fact|reality) is|on the contrary|but|however)\b|^(?:其实|事实上|实际上|真相|但)/i;

/**
 * Why a sentence may be one that its source denies. `beside` are the sentences of its passage, and `shown` is the claim
 * with its headings, which may keep the source's label.
 */
export async function mythObjection(
  shown: string,
  closest: PremiseSentence,
  beside: PremiseSentence[],
  score: Scorer,
): Promise<Objection | undefined> {
  const own = wordsOf(closest);
  const ownLabel = TABLE_ROW.test(own) ? undefined : LABEL.exec(own)?.[0];
  // A title says what a page is about, and not what the page holds of it.
  const label = ownLabel ?? (closest.setting.length > 1 ? closest.setting.at(-1) : undefined);
  const kept = new Set(keywords(shown));
  if (!label || keywords(label).every((word) => kept.has(word)) || !(await denies(label, score))) return undefined;

  const myth: Objection = { reason: `The source gives it under "${label}".`, weight: 'conflict' };
  const texts = beside.map(wordsOf);
  const at = texts.indexOf(own);
  const isRetort = (text = '', before = ''): boolean => RETORT.test(text) || flipsNegation(text, before);
  if (ownLabel) return myth;
  if (isRetort(own, texts[at - 1])) return undefined;
  if (at < 1 || isRetort(texts[at + 1], own)) return myth;
  const mayAnswer =
    texts.some((text, index) => isRetort(text, texts[index - 1])) ||
    oddsOf(await score(texts[at - 1]!, own)).contradiction >= 0.5;
  const reason = `The source gives it under "${label}", and the judge cannot tell whether as a myth or as the answer to one.`;
  return mayAnswer ? { reason, weight: 'gap' } : myth;
}

function wordsOf({ text }: PremiseSentence): string {
  return text.split(' › ').at(-1)!;
}

async function denies(label: string, score: Scorer): Promise<boolean> {
  const isLead = /[:：]$/.test(label);
  if (countWords(label) > MOST_LABEL_WORDS[isLead ? 'lead' : 'heading']) return false;
  const oddsThat = async (reading: string): Promise<number> => oddsOf(await score(label, reading)).entailment;
  for (const denial of isLead ? DENIALS : DENIALS.slice(0, 1)) {
    const odds = await oddsThat(denial);
    if (odds > DENIES && odds - (await oddsThat(CONTROL)) > LEAST_MARGIN) return true;
  }
  return false;
}
