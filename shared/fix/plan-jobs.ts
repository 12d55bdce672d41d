import type { Audit, AuditedClaim } from '../audit/audit.ts';
import { isPlainlyElsewhere } from '../audit/better-source.ts';
import { type EvidencePassage, isQuoted } from '../audit/passages.ts';
import type { ClaimCase } from '../audit/protocols/protocol.ts';
import { blocksIn, type ReadReport, type ReadSentence } from '../document/read/read-tree.ts';
import { pack } from '../text/collections.ts';
import type { FixJob, FixPlan, JobLine, Repair } from './job.ts';
import { paragraphsIn } from './removals.ts';
import { hasOwnBraces, wordingOf } from './wording.ts';

export const FAULTS_A_JOB = 8;

export interface Audited extends Pick<Audit, 'claims' | 'references' | 'contradictions'> {
  markdown: string;
  tree: ReadReport;
}

/** Sorts the audit's faults into those that may be mended, and those that can only be flagged. `sections` has every line. */
export function planJobs(audited: Audited, cases: ClaimCase[]): FixPlan & { sections: FixJob[] } {
  const { markdown, tree } = audited;
  const claims = new Map(audited.claims.map((claim, index) => [claim.start, { claim, item: cases[index]! }]));
  const flags: Repair[] = [];

  function lineOf(sentence: ReadSentence): JobLine {
    const { start, row } = sentence;
    const line = {
      start,
      wording: wordingOf(sentence, markdown),
      columns: row?.columns,
      citedSources: [],
      grounds: [],
      seen: [],
      further: [],
    };
    if (!claims.has(start)) return line;
    const { claim, item } = claims.get(start)!;
    const passages = [...item.evidence, ...item.wider];
    const isGround = (passage: EvidencePassage): boolean => isQuoted(passage, claim.evidence);
    const judged = { ...line, claim, citedSources: item.citedSources, grounds: passages.filter(isGround) };
    const isSound = !claim.fault || claim.fault === 'doubtful';
    // With no claim, a line is never reworded.
    if (isSound && hasOwnBraces(sentence, markdown)) return line;
    // An opinion may have passed on no passage in particular, and its rewording needs some to be checked against.
    if (isSound) return claim.evidence.length > 0 ? judged : { ...judged, grounds: passages };

    const obstacle = hasOwnBraces(sentence, markdown) ? '' : obstacleTo(claim, item, audited);
    if (obstacle === undefined) {
      const needs = claim.verdict === 'supported' ? 'citation' : 'words';
      return { ...judged, needs, seen: passages.filter((passage) => !isGround(passage)) };
    }
    flags.push({ start, action: 'flag', reason: `${problemOf(claim)} ${obstacle}`.trim(), evidence: claim.evidence });
    return line;
  }

  const sections = tree.sections.map(({ heading, blocks }) => {
    const sentences = [...(heading ? [heading] : []), ...blocks].flatMap((block) => block.sentences);
    const place = sentences.at(-1)?.setting.filter(({ role }) => role === 'heading') ?? [];
    return { place: place.map(({ text }) => text).join(' › '), lines: sentences.map(lineOf) };
  });
  const jobs = sections.flatMap(({ place, lines }) => {
    const faulty = [...lines.keys()].filter((index) => lines[index]!.needs);
    return pack(faulty, FAULTS_A_JOB).map((own) => ({
      place,
      lines: lines.flatMap((line, index) => {
        if (own.includes(index)) return line;
        if (!own.some((fault) => index >= fault - 1 && index <= fault + 2)) return [];
        // Another job's fault is only shown.
        return line.needs ? { ...line, needs: undefined, claim: undefined, grounds: [], seen: [] } : line;
      }),
    }));
  });
  return { sections, jobs, flags: [...flags, ...disputesIn(audited)] };
}

/** Two claims that each have a source, and contradict each other. Only the author can choose. */
function disputesIn({ claims, contradictions }: Audited): Repair[] {
  return contradictions.flatMap(({ verdict, claims: pair }) => {
    const [first, second] = [claims[pair[0]]!, claims[pair[1]]!];
    if (verdict !== 'contradicts' || first.fault || second.fault) return [];
    const reason = `It contradicts an earlier claim: “${first.text}”`;
    return { start: second.start, action: 'flag', reason, evidence: [...first.evidence, ...second.evidence] };
  });
}

/** What the audit found, for the author or a composer to read. */
export function problemOf(claim: NonNullable<JobLine['claim']>): string {
  const { verdict, misattributed, unconfirmed, unresolved, reason } = claim;
  const lost = unresolved.length > 0 ? `Its mark (${unresolved.join(', ')}) leads to no reference.` : '';
  const elsewhere = unconfirmed
    ? 'The judge could not confirm this, and found nothing against it.'
    : misattributed && 'What it cites does not say this, and another source does.';
  const found =
    verdict === 'supported'
      ? ''
      : reason.replace(/(?<![.!?。])$/, '.').replace(/^\.$/, 'The sources do not give all of it.');
  return [lost, elsewhere, found].filter(Boolean).join(' ');
}

/** Why the claim must be left as it is, if it must. Empty where the audit's own reason says why. */
function obstacleTo(claim: AuditedClaim, item: ClaimCase, { tree, references }: Audited): string | undefined {
  if (claim.verdict === 'unverifiable' || claim.verdict === 'unjudged' || claim.fault === 'unconfirmed') return '';
  if (item.missing) return claim.verdict === 'supported' ? 'The page that it cites could not be checked.' : '';
  if (claim.citedEntries.some((entry) => references[entry]!.copy === 'abstract'))
    return 'Only an abstract of what it cites could be read.';
  // The embedded judge's confidence does not show which source is the right one, so there the sources' words decide.
  const goesByWords = claim.misattributed && claim.unconfirmed === false;
  const isSure = goesByWords ? isPlainlyElsewhere(item, claim) : !claim.doubtful;
  // Where code has overruled the judge, its confidence is low but the figure is plainly wrong.
  if (!isSure && claim.fault !== 'wrongFigure') return 'The judge was not sure.';
  if (claim.citedEntries.length > 0 || claim.conflict || claim.verdict === 'supported') return undefined;

  if (claim.unresolved.length > 0 && references.length > 0) return 'It may rest on the reference that is missing.';
  const nearby = tree.citations.some(({ cited }) => cited.length > 0)
    ? entriesCitedNear(claim, tree)
    : [...references.keys()];
  return nearby.some((entry) => references[entry]!.match !== 'page')
    ? 'It may rest on a reference that could not be read.'
    : undefined;
}

/** In its paragraph, item or row or, if that cites nothing, in the rest of its block. */
function entriesCitedNear({ start }: AuditedClaim, tree: ReadReport): number[] {
  const holdsIt = (sentences: ReadSentence[]): boolean => sentences.some((sentence) => sentence.start === start);
  const entriesIn = (sentences: ReadSentence[]): number[] =>
    sentences.flatMap(({ citations }) => citations.flatMap(({ cited }) => cited.map(({ entry }) => entry)));
  const block = blocksIn(tree).find(({ sentences }) => holdsIt(sentences))!;
  const own = entriesIn(paragraphsIn(block).find(holdsIt)!);
  return own.length > 0 ? own : entriesIn(block.sentences);
}
