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
  const rivals = figures.flatMap(({ rival }) => rival ?? []);
  const sought = [claim, ...rivals].join(' ');
  return {
    evidence: shown.map((passage) => quoteInSetting(sought, aroundRivals(passage, rivals, sought))),
    figures: figures.map(({ text, rival }) => {
      const evidence = rival ? shown.findIndex(({ units }) => units.some((unit) => unit.text.includes(rival))) : -1;
      return evidence < 0 ? { text } : { text, rival: { text: rival!, evidence } };
    }),
  };
}

/** Where shared words do not pick out a sentence of the passage, the source's own figure does. */
function aroundRivals(passage: EvidencePassage, rivals: string[], sought: string): EvidencePassage {
  const { start, end } = quoteFor(sought, passage);
  const stating = passage.units.filter(({ text }) => rivals.some((rival) => text.includes(rival)));
  if (stating.length === 0 || start > passage.start || end < passage.end) return passage;
  return { ...passage, start: stating[0]!.start, end: stating.at(-1)!.end, units: stating };
}
