import { fix } from '../../shared/api/fix.ts';
import type { LabelledRow } from '../../shared/audit/calibration/labels.ts';
import { checkQuantities, findQuantities } from '../../shared/text/quantities/index.ts';
import { labelledSets, TABLE_SET } from '../judge/labelled-sets.ts';
import { withChangedNumber } from '../planted-faults.ts';

interface FigureTrial {
  original: string;
  planted: string;
  /** What `fix` made of the claim with its figure changed, and of the claim as it was. */
  fixed: string;
  soundFixed: string;
}

/** Changes a figure in each held-out, supported claim that has one, and runs `fix` with no model on the claim and its evidence. */
export async function fixLabelledFigures(data: string): Promise<FigureTrial[]> {
  const rows = labelledSets(data, 'held-out').flatMap((set) => (set.name === TABLE_SET ? [] : set.rows));
  const trials: FigureTrial[] = [];
  for (const row of rows) {
    const planted = row.label === 'supported' && withChangedNumber(row.claim);
    if (!planted || !isFalse(planted, row)) continue;
    const [fixed, soundFixed] = [await fixOne(planted, row.evidence), await fixOne(row.claim, row.evidence)];
    trials.push({ original: row.claim, planted, fixed, soundFixed });
  }
  return trials;
}

/** The evidence must state the old figure. "More than 10" is still true of 40. */
function isFalse(planted: string, { claim, evidence }: LabelledRow): boolean {
  const kept = new Set(findQuantities(planted).map(({ key }) => key));
  return checkQuantities(claim, evidence).some(
    ({ status, quantity }) => status === 'stated' && !kept.has(quantity.key),
  );
}

async function fixOne(claim: string, evidence: string[]): Promise<string> {
  const url = 'https://source.example/';
  const sources = { sources: [{ url, content: evidence.join('\n\n') }] };
  const { markdown } = await fix({ markdown: `${claim} [1]\n\n## Sources\n\n[1] ${url}\n` }, { sources });
  return markdown.split(' [1]\n\n## Sources')[0]!;
}
