import type { Engine } from '../../engines/engine.ts';
import type { Judgement } from '../../engines/judge.ts';
import type { Source } from '../../sources/source.ts';
import type { ProtocolName, ReportClaim } from '../audit.ts';
import { PROTOCOLS } from '../protocols/index.ts';
import { restateFacts, sourcePages } from '../protocols/paper-pages.ts';
import { isSoundAssessment } from '../review.ts';
import { findFlagCases, type FlagCase, looksAgain } from '../second-look/find.ts';
import { judgeFlags } from '../second-look/judge.ts';
import type { LabelledRow } from './labels.ts';

/** Audits each row as one uncited claim with a bundle of its own. Neither its id nor its label goes any further. */
export async function judgeRows(engine: Engine, protocolName: ProtocolName, rows: LabelledRow[]): Promise<Judgement[]> {
  const protocol = PROTOCOLS[protocolName];
  const bundles = rows.map(({ evidence }) => evidence.map(sourceOf));
  const pages = bundles.map((sources) => (protocolName === 'paper' ? sourcePages(sources) : []));
  const restated = protocolName === 'paper' ? await restateFacts(engine, '', pages.flat()) : [];

  const cases = [];
  for (const [index, { claim }] of rows.entries()) {
    const facts = restated.splice(0, pages[index]!.length).flat();
    const material = { claims: [claimOf(claim)], references: [], sources: bundles[index]!, facts };
    cases.push(...(await protocol.findEvidence(engine, material)));
  }
  const claims = await protocol.judgeClaims(engine, cases);
  if (looksAgain(engine, protocolName)) {
    const flags: FlagCase[] = [];
    for (const [index, sources] of bundles.entries()) {
      const found = await findFlagCases(engine, [claims[index]!], [cases[index]!], { sources, references: [] });
      flags.push(...found.map((flag) => ({ ...flag, index })));
    }
    for (const [at, claim] of (await judgeFlags(engine.judge, flags)).entries()) {
      // A label says whether the evidence gives the claim. An audit lists the author's own reasoning apart, because it does not.
      if (!isSoundAssessment(claim)) claims[flags[at]!.index] = claim;
    }
  }
  return claims.map(({ verdict, confidence, reason }) => ({
    verdict: verdict === 'unverifiable' ? 'unsupported' : verdict,
    confidence,
    reason,
    evidence: [],
  }));
}

function sourceOf(text: string, index: number): Source {
  const id = String(index);
  return { id, location: id, file: id, title: '', status: 'read', reason: null, text, parts: [] };
}

function claimOf(text: string): ReportClaim {
  const uncited = { marks: [], citedRefs: [], citedEntries: [], inherited: false, unresolved: [] };
  return { text, kind: 'finding', form: 'sentence', start: 0, end: 0, section: '', ...uncited };
}
