import type { Judgement } from '../engines/judge.ts';
import { containment } from '../text/similarity.ts';
import { keywords } from '../text/words.ts';
import type { JudgedClaim, Pointer } from './audit.ts';
import { type EvidencePassage, quoteFor } from './passages.ts';

/** A passage with a smaller share of a claim's words is not worth showing as the closest. */
const RELATED = 0.4;

export function namedBy({ evidence }: Judgement, passages: EvidencePassage[]): EvidencePassage[] {
  return evidence.flatMap((at) => passages[at] ?? []);
}

export function quoteInSetting(sought: string, passage: EvidencePassage): Pointer {
  return { ...quoteFor(sought, passage), setting: passage.setting.map(({ text }) => text) };
}

/** The quotes to show for a verdict, and the figures at fault with the quote that has each one's rival. */
export function groundsOf(
  claim: string,
  judgement: Judgement,
  passages: EvidencePassage[],
): Pick<JudgedClaim, 'evidence' | 'figures'> {
  const { verdict, figures = [] } = judgement;
  const named = namedBy(judgement, passages);
  const words = new Set(keywords(claim));
  const isRelated = ({ text }: EvidencePassage): boolean => containment(words, new Set(keywords(text))) >= RELATED;
  const shown = verdict === 'unsupported' && named.length === 0 ? passages.filter(isRelated).slice(0, 1) : named;
  const sought = [claim, ...figures.flatMap(({ rival }) => rival ?? [])].join(' ');
  return {
    evidence: shown.map((passage) => quoteInSetting(sought, passage)),
    figures: figures.map(({ text, rival }) => {
      const evidence = rival ? shown.findIndex(({ units }) => units.some((unit) => unit.text.includes(rival))) : -1;
      return evidence < 0 ? { text } : { text, rival: { text: rival!, evidence } };
    }),
  };
}
