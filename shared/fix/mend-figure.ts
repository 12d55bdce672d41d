import type { Judge } from '../engines/judge.ts';
import { findQuantities, inFormOf } from '../text/quantities/index.ts';
import { checkWordings, type Rewording } from './check-wording.ts';
import type { JobLine, Repair } from './job.ts';
import { flagOn } from './mend-words.ts';
import { problemOf } from './plan-jobs.ts';
import { splice } from './splice.ts';

/** With no composer: puts the source's figure in the place of a wrong one, where nothing else is wrong. */
export async function mendFigure(line: JobLine, judge: Judge): Promise<Repair> {
  const { start, claim } = line;
  const proposal = proposalFor(line);
  const [check] = await checkWordings(judge, proposal ? [proposal] : []);
  if (!check || 'problem' in check) return flagOn(line, problemOf(claim!));
  const { text, rival } = claim!.figures[0]!;
  const reason = `The source gives ${rival!.text}, not ${text}.`;
  return { start, action: 'correct', wording: check.wording, reason, evidence: check.evidence };
}

function proposalFor(line: JobLine): Rewording | undefined {
  const { wording, grounds, seen, citedSources } = line;
  const [figure, ...others] = line.claim!.figures;
  if (!figure?.rival || others.length > 0) return undefined;
  const [ours, ...repeats] = findQuantities(wording).filter(({ text }) => text === figure.text);
  const passages = [...grounds, ...seen].filter(
    ({ source }) => citedSources.length === 0 || citedSources.includes(source),
  );
  const theirs = passages.flatMap(({ text }) => findQuantities(text)).find(({ text }) => text === figure.rival!.text);
  const after = ours && theirs && repeats.length === 0 && inFormOf(ours, theirs);
  return after ? { line, passages, wording: splice(wording, [{ ...ours, after }]) } : undefined;
}
