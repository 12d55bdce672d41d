import { unique } from '../text/collections.ts';
import { findQuantities } from '../text/quantities/index.ts';
import { countWords } from '../text/words.ts';
import type { ReportClaim } from './audit.ts';
import type { ReportUnit } from './report-units.ts';

const MIN_WORDS = 4;
const MIN_LEAD_WORDS = 8;
const ABOUT_THE_REPORT =
  /^(?:in )?(?:this|the following|the next) (?:report|section|document|table|overview|chapter)s?\b|^(?:the )?(?:table|figure|list|sections?) (?:\d+ )?(?:below|above)\b|^本(?:报告|文|节|章)|^下(?:表|文|图)/i;
const CAPTION = /^(?:table|figure|fig\.|表|图) ?\d+[.:： ]/i;
const REFERS_BACK =
  /^(?:\p{L}+, )?(?:it|its|they|their|he|she|his|her|this|these|that|those|such|both)\b|^[其它他她该这此]/iu;

/** The sentences and rows that assert something about the world. */
export function claimsOf(units: ReportUnit[]): ReportClaim[] {
  return units.flatMap((unit, index) =>
    isClaim(unit) ? { ...placeOf(unit), text: unit.text, context: contextOf(unit, units[index - 1]) } : [],
  );
}

/** Where a unit stands, and what it cites. */
export function placeOf(unit: ReportUnit): Omit<ReportClaim, 'text'> {
  const citations = [...unit.citations, ...unit.inherited];
  const cited = citations.flatMap((citation) => citation.cited);
  return {
    start: unit.start,
    end: unit.end,
    section: unit.heading?.text ?? '',
    citedRefs: unique(cited.map(({ number }) => number)),
    citedEntries: unique(cited.map(({ entry }) => entry)),
    disputed: unit.disputed,
    inherited: unit.inherited.length > 0,
    unresolved: unique(citations.flatMap((citation) => citation.unresolved)),
  };
}

function isClaim(unit: ReportUnit): boolean {
  const { text, kind, citations } = unit;
  if (kind === 'row') return true;
  if (citations.length > 0) return countWords(text) >= (/[:：]$/.test(text) ? MIN_LEAD_WORDS : 1);
  if (/[?？]$/.test(text) || CAPTION.test(text)) return false;
  if (findQuantities(text).some((quantity) => quantity.kind === 'number') && countWords(text) > 1) return true;
  const isLabel =
    /[:：]$/.test(text) || (kind === 'sentence' && !/[.!。！;；]\W{0,2}$/.test(text) && countWords(text) < 10);
  return !isLabel && !ABOUT_THE_REPORT.test(text) && countWords(text) >= MIN_WORDS;
}

function contextOf(unit: ReportUnit, previous: ReportUnit | undefined): string | undefined {
  if (previous?.block === unit.block && REFERS_BACK.test(unit.text)) return previous.text;
  if (unit.kind === 'sentence') return undefined;
  return [unit.heading?.text, unit.lead?.text].filter(Boolean).join(' / ') || undefined;
}

export function inContext({ text, context }: Pick<ReportClaim, 'text' | 'context'>): string {
  return context ? `(${context}) ${text}` : text;
}
