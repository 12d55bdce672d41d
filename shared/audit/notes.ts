import { readMarkdown } from '../document/read/index.ts';
import { sentencesIn } from '../document/read/read-tree.ts';
import { isMissed } from '../sources/document.ts';
import { isOldCopy } from '../sources/web/record.ts';
import { unique } from '../text/collections.ts';
import { firstFew } from '../text/first-few.ts';
import type { AuditFindings } from './assemble.ts';
import { citationOf } from './citation.ts';
import { isAside, isNews } from './claims.ts';

/** What a reader must know to trust an audit's figures. `recall` is null in a run that never measures it. */
export function notesOn(findings: Omit<AuditFindings, 'notes'>, recall: boolean | null): string[] {
  const { claims, references, sources, task, judgeAccuracy } = findings;
  const cited = unique(claims.flatMap((claim) => claim.citedEntries)).map((entry) => references[entry]!);
  const missing = cited.filter(({ match }) => match !== 'page').length;
  const copies = references.filter(isOldCopy).length;
  const unresolved = claims.filter((claim) => citationOf(claim) === 'unresolved').length;
  const unconfirmed = claims.filter((claim) => claim.unconfirmed && claim.verdict !== 'unverifiable').length;
  const missed = sources.filter((source) => isMissed(source) && !source.fetch).map(({ location }) => location);
  const tree = readMarkdown(findings.report.markdown);
  // A comment is invisible, so whoever trusts the audit is told what it kept from the judge.
  const marked = sentencesIn(tree).filter(isAside).length;
  const notes = [
    references.length > 0 &&
      tree.citations.length === 0 &&
      `The report lists sources, but no citation mark was found in its text, so every claim counts as uncited. "factline references" shows what was read.`,
    judgeAccuracy !== undefined &&
      `The embedded judge's balanced accuracy on labelled claims is ${judgeAccuracy}%, so read the quotes before you act on a verdict.`,
    unconfirmed > 0 &&
      `Claims that it could not confirm, though it found nothing against them: ${unconfirmed}. Many such are sound, but they count in the rates and for a gate.`,
    task === null &&
      recall !== null &&
      'The bundle has no task, so recall was not measured. Add task.md or give --task.',
    task !== null && recall === false && 'Recall was not measured, as asked.',
    recall === true &&
      findings.facts.length === 0 &&
      'No fact in the sources answers the task directly, so there is no recall.',
    missing > 0 && `Cited references that are not in the bundle or could not be read: ${missing} of ${cited.length}.`,
    copies > 0 &&
      `References that could not be fetched, and were checked against an earlier or archived copy: ${copies}.`,
    unresolved > 0 && `Claims whose marks lead to no reference: ${unresolved}. They were judged against all sources.`,
    missed.length > 0 && `Sources that could not be read: ${firstFew(missed)}. "factline sources" gives the reasons.`,
    tree.isOwn && tree.sections.some(isNews) && 'The section on what is new compares editions, and was not audited.',
    marked > 0 &&
      `Uncited lines that the report marks as its date, key, labels, captions or gaps, and that are no claims: ${marked}.`,
  ];
  return notes.filter((note) => note !== false);
}
