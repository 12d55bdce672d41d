import { type EvidencePassage, quoteFor } from '../audit/passages.ts';
import type { Composer, Mend, MendRequest } from '../engines/composer.ts';
import type { Judge } from '../engines/judge.ts';
import { unique } from '../text/collections.ts';
import { oneLine } from '../text/one-line.ts';
import { checkWordings } from './check-wording.ts';
import type { FixJob, JobLine, Repair } from './job.ts';
import { problemOf } from './plan-jobs.ts';
import { keepingSpace } from './wording.ts';

const TRIES = 2;

/** Has the composer mend each faulty line. One whose new words fail their checks goes back once, and is then flagged. */
export async function mendWords(job: FixJob, composer: Composer, judge: Judge): Promise<Repair[]> {
  const faulty = job.lines.filter(({ needs }) => needs === 'words');
  const repairs = new Map<JobLine, Repair | undefined>();
  let notes = new Map(faulty.map((line) => [line, problemOf(line.claim!)]));
  for (let tries = 0; tries < TRIES && notes.size > 0; tries++) {
    const shown = [
      ...new Map([...notes.keys()].flatMap(passagesOf).map((passage) => [passage.text, passage])).values(),
    ];
    const [mends = []] = await composer.mend([requestFor(job, notes, shown, repairs)]);
    const open = mends.filter(({ line }) => notes.has(job.lines[line]!) || mayFollow(job.lines[line]!, repairs));
    const outcomes = await settle(job, open, shown, judge);
    notes = new Map();
    for (const [index, { line: at, text }] of open.entries()) {
      const [line, outcome] = [job.lines[at]!, outcomes[index]];
      if (typeof outcome !== 'string') repairs.set(line, outcome);
      else if (line.needs)
        notes.set(line, `${problemOf(line.claim!)} You proposed "${text || line.wording}", which failed: ${outcome}`);
      else repairs.set(line, flagOn(line, 'It leans on a sentence that was changed.'));
    }
  }
  for (const line of faulty) if (!repairs.has(line)) repairs.set(line, flagOn(line, problemOf(line.claim!)));
  return [...repairs].flatMap(([line, repair]) => {
    if (!repair) return [];
    return { ...repair, follows: line.needs ? line.follows : faulty.map(({ start }) => start) };
  });
}

export function flagOn({ start, needs, claim }: JobLine, reason: string): Repair {
  return { start, action: 'flag', reason, evidence: needs ? claim!.evidence : [] };
}

export function passagesOf({ grounds, seen, further }: JobLine): EvidencePassage[] {
  return [...grounds, ...seen, ...further];
}

function mayFollow(line: JobLine, repairs: Map<JobLine, unknown>): boolean {
  return !line.needs && !repairs.has(line);
}

function requestFor(
  { place, lines }: FixJob,
  notes: Map<JobLine, string>,
  shown: EvidencePassage[],
  repairs: Map<JobLine, Repair | undefined>,
): MendRequest {
  const passages = shown.map(({ text }) => text);
  return {
    place,
    passages,
    lines: lines.map((line) => ({
      text: repairs.get(line)?.action === 'remove' ? '(removed)' : (repairs.get(line)?.wording ?? line.wording),
      header: line.columns?.join(' | '),
      problem: notes.get(line),
      passages: (notes.has(line) ? passagesOf(line) : []).map(({ text, source }) => ({
        at: passages.indexOf(text),
        isCited: line.citedSources.includes(source),
      })),
    })),
  };
}

/** For each mend its repair, or why it failed its checks, or nothing if the line is right as it is. */
async function settle(
  job: FixJob,
  mends: Mend[],
  shown: EvidencePassage[],
  judge: Judge,
): Promise<(Repair | string | undefined)[]> {
  const namedBy = ({ passages }: Mend): EvidencePassage[] => unique(passages).map((at) => shown[at]!);
  const toCheck = mends.filter(({ line, action }) => {
    const { needs, claim } = job.lines[line]!;
    if (needs) return action !== 'remove' && action !== 'flag';
    return (action === 'correct' || action === 'soften') && claim?.verdict === 'supported';
  });
  const checks = await checkWordings(
    judge,
    toCheck.map((mend) => {
      const line = job.lines[mend.line]!;
      const named = namedBy(mend);
      const passages = [...named, ...line.grounds.filter(({ text }) => !named.some((other) => other.text === text))];
      return { line, wording: mend.action === 'keep' ? line.wording : keepingSpace(line.wording, mend.text), passages };
    }),
  );
  return mends.map((mend) => {
    const [line, check, reason] = [job.lines[mend.line]!, checks[toCheck.indexOf(mend)], oneLine(mend.reason)];
    const { start, needs, claim } = line;
    if (check && 'problem' in check) return check.problem;
    if (check) {
      const { wording, evidence } = check;
      if (wording !== line.wording)
        return { start, action: mend.action === 'soften' ? 'soften' : 'correct', wording, reason, evidence };
      // Its words are right after all. Where they rest on a source that it does not cite, it gains that citation.
      return needs && { start, action: 'recite', reason: 'It rests on a source that it did not cite.', evidence };
    }
    if (!needs) return mend.action === 'keep' ? undefined : flagOn(line, reason);
    const evidence = namedBy(mend).map((passage) => quoteFor(claim!.text, passage));
    // An opinion is its author's, even where its facts are wanting. So is a line that the audit passed.
    const action = mend.action === 'remove' && claim!.kind !== 'assessment' && !line.follows ? 'remove' : 'flag';
    return {
      start,
      action,
      reason: reason || problemOf(claim!),
      evidence: evidence.length > 0 ? evidence : claim!.evidence,
    };
  });
}
