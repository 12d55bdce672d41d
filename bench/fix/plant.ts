import type { Audit, AuditedClaim } from '../../shared/audit/audit.ts';
import { inHashOrder } from '../../shared/audit/calibration/labels.ts';
import { sourceOf } from '../../shared/document/read/spans.ts';
import { parseReferences } from '../../shared/document/references/index.ts';
import { mask } from '../../shared/document/references/mask.ts';
import { type Splice, splice } from '../../shared/fix/splice.ts';
import { findEntities } from '../../shared/text/entities.ts';
import type { Span } from '../../shared/text/unit.ts';
import { hasCjk } from '../../shared/text/words.ts';
import { INVENTIONS, negated, withChangedNumber } from '../planted-faults.ts';

export const FAULTS = ['figure', 'negation', 'citation', 'overclaim', 'invention'] as const;
const OVERCLAIMS = [
  ', a result that three national regulators have since endorsed',
  ', at roughly half the cost of any alternative',
  ', chiefly because of pressure from investors',
  ', which was confirmed by a field trial in Portugal',
];
const CHINESE = {
  overclaims: ['，并已获得世界银行的专项资助', '，主要原因是投资者施加了压力', '，成本仅为其他方案的一半'],
  inventions: [
    '相关负责人随后因违规操作被处以罚款。',
    '多所高校已将这一做法列为教学案例。',
    '该安排曾因网络攻击中断十九天。',
  ],
};

/** Its span is in the report with the faults. */
export interface PlantedFault extends Span {
  fault: (typeof FAULTS)[number];
  /** The sentence before the fault was planted. An invention had none. */
  original: string;
  /** The words that were added. */
  added: string;
  /** The sources that the sentence cited. */
  sources: string[];
}

type Planting = Splice & Pick<PlantedFault, 'added'>;

/** The cited sentences that an audit found sound. */
export function soundSentences({ claims }: Audit, isSound = ({ fault }: AuditedClaim) => !fault): AuditedClaim[] {
  return claims
    .filter(({ kind, form, marks }) => kind === 'finding' && marks.length > 0 && ['sentence', 'item'].includes(form))
    .filter(isSound);
}

interface PlantingPlan {
  sound: AuditedClaim[];
  /** The share of those that get a fault. */
  share: number;
  /** They take turns. */
  kinds: readonly PlantedFault['fault'][];
  /** Varies the choice. */
  round: string;
}

export function plantInReport(
  markdown: string,
  audit: Audit,
  { sound, share, kinds, round }: PlantingPlan,
): { markdown: string; faults: PlantedFault[] } {
  const free = inHashOrder(sound, ({ text }) => round + text);
  const wanted = Math.round(share * sound.length);
  const chosen: (Planting & Omit<PlantedFault, keyof Span>)[] = [];
  for (let turn = 0; chosen.length < wanted && turn < wanted * kinds.length; turn++) {
    const fault = kinds[turn % kinds.length]!;
    const plant = (claim: AuditedClaim): Planting | undefined => plantOne(fault, claim, markdown, audit, turn);
    const at = free.findIndex(plant);
    if (at < 0) continue;
    const claim = free.splice(at, 1)[0]!;
    const sources = claim.citedEntries.flatMap((entry) => audit.references[entry]!.sources);
    chosen.push({ ...plant(claim)!, fault, sources, original: fault === 'invention' ? '' : sourceOf(claim, markdown) });
  }
  let shift = 0;
  const faults = chosen
    .toSorted((a, b) => a.start - b.start || a.end - b.end)
    .map(({ start, end, after, ...fault }) => {
      const from = start + shift;
      shift += after.length - (end - start);
      return { ...fault, start: from, end: from + after.length };
    });
  return { markdown: splice(markdown, chosen), faults };
}

function plantOne(
  fault: PlantedFault['fault'],
  claim: AuditedClaim,
  markdown: string,
  audit: Audit,
  turn: number,
): Planting | undefined {
  const { start, end, marks, text } = claim;
  const source = sourceOf(claim, markdown);
  const own = marks.map((mark) => ({ start: mark.start - start, end: mark.end - start }));
  const inWords = (change: (words: string) => string | undefined): Planting | undefined => {
    const runs = own.map((run) => sourceOf(run, source));
    const after = change(mask(source, own))?.replace(/\ufffc+/g, () => runs.shift() ?? '');
    return after ? { start, end, after, added: '' } : undefined;
  };
  const pick = (texts: string[]): string => texts[turn % texts.length]!;
  // What follows the last word: the marks and the stop, in either order.
  const ending = /[\s.。\ufffc]*$/.exec(mask(source, own))!.index;

  if (fault === 'figure') return inWords(withChangedNumber);
  if (fault === 'negation') return inWords(negated);
  if (ending > own.at(-1)!.start) return undefined;
  if (fault === 'overclaim') {
    const added = pick(hasCjk(text) ? CHINESE.overclaims : OVERCLAIMS);
    return { start, end, added, after: source.slice(0, ending) + added + source.slice(ending) };
  }
  if (fault === 'invention') {
    const added = (
      hasCjk(text) ? pick(CHINESE.inventions) : pick(INVENTIONS).replace('@', findEntities(text)[0] ?? 'This work')
    ).slice(0, -1);
    return { start: end, end, added, after: `${hasCjk(text) ? '' : ' '}${added}${source.slice(ending)}` };
  }
  const cited = claim.citedEntries.flatMap((entry) => audit.references[entry]!.sources);
  const others = parseReferences(markdown).citations.filter(
    ({ words, cited: [only, ...more] }) =>
      !words &&
      only &&
      more.length === 0 &&
      audit.references[only.entry]!.match === 'page' &&
      !cited.includes(audit.references[only.entry]!.sources[0]!),
  );
  const [other] = inHashOrder(others, (run) => `${text}${run.start}`);
  return other && own.length === 1
    ? { start, end, added: '', after: splice(source, [{ ...own[0]!, after: sourceOf(other, markdown) }]) }
    : undefined;
}
