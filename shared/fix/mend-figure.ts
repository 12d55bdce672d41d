import type { Judge } from '../engines/judge.ts';
import { directionOf, findQuantities, inFormOf } from '../text/quantities/index.ts';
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
  // Words from several sources can be pieced together into what none of them says.
  const sources = citedSources.length > 0 ? citedSources : [line.claim!.evidence[figure.rival.evidence]!.source];
  const passages = [...grounds, ...seen].filter(({ source }) => sources.includes(source));
  const theirs = passages.flatMap(({ text }) => findQuantities(text)).find(({ text }) => text === figure.rival!.text);
  if (!ours || !theirs || repeats.length > 0) return undefined;
  // "More than 130" does not make it 130.
  const isOtherBound = directionOf(theirs.bound) !== 0 && directionOf(theirs.bound) !== directionOf(ours.bound);
  const after = !isOtherBound && inFormOf(ours, theirs);
  return after ? { line, passages, wording: splice(wording, [{ ...ours, after }]) } : undefined;
}
