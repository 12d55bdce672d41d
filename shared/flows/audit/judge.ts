import { z } from 'zod';
import { contradictionSchema, judgedClaimSchema } from '../../audit/audit.ts';
import { blindSample } from '../../audit/calibration/labels.ts';
import { inContext, statementsOf } from '../../audit/claims.ts';
import { computedPassages } from '../../audit/computed-passages.ts';
import { PROTOCOLS } from '../../audit/protocols/index.ts';
import { type ClaimCase, claimCaseSchema } from '../../audit/protocols/protocol.ts';
import { readMarkdown } from '../../document/read/index.ts';
import { sortClaims } from '../../audit/sort-claims.ts';
import { isKeyFact, sourceFactSchema } from '../../audit/source-facts.ts';
import { judgementSchema, shortlistSchema } from '../../engines/judge.ts';
import { groupBy, pack } from '../../text/collections.ts';
import type { Context, Step } from '../flow.ts';
import { fanOut, slot } from '../scratch.ts';
import { gradedFacts, refineFacts, restateClaimsStep } from './extract.ts';
import type { AuditFlowOptions } from './options.ts';
import { auditBrief, readableSources, subject } from './subject.ts';

// Each fills a few model calls, or takes the embedded judge a few seconds.
const CLAIMS_AN_ITEM = 25;
const FACTS_AN_ITEM = 60;
const PAIRS_AN_ITEM = 45;

export const sample = slot('find-evidence/sample', z.string());

export const findEvidence: Step<AuditFlowOptions> = {
  kind: 'single',
  name: 'find-evidence',
  label: 'Finding evidence',
  async run(context) {
    const { engine, options } = context;
    const protocol = PROTOCOLS[options.protocol];
    const { report, references, recall } = await subject.read(context);
    const sources = await readableSources(context);
    const facts = [...(await gradedFacts.read(context)), ...(await refineFacts.results(context)).flat()];
    const tree = readMarkdown(report.markdown);
    const claims =
      options.protocol === 'paper'
        ? (await restateClaimsStep.results(context)).flat().sort((a, b) => a.start - b.start)
        : await sortClaims(engine.judge, tree);

    const brief = await auditBrief.read(context);
    const computed = brief.recomputes ? await computedPassages(engine.ranker, brief, sources) : [];
    const cases = await protocol.findEvidence(engine, { claims, references, sources, facts, computed });
    await sample.write(context, blindSample(cases, options.sample ?? 0));
    await judgeClaims.assign(context, pack(bySharedEvidence(cases), CLAIMS_AN_ITEM));

    const keyFacts = recall ? facts.filter(isKeyFact) : [];
    const texts = keyFacts.map((fact) => fact.text);
    const shortlists = await protocol.findCoverage(engine, texts, statementsOf(tree));
    const coverage = keyFacts.map((fact, index) => ({ ...fact, ...shortlists[index]! }));
    await judgeCoverage.assign(context, pack(coverage, FACTS_AN_ITEM));

    const pairs = (await protocol.findPairs(engine, claims)).map(([a, b]): Pair => ({
      claims: [a, b],
      texts: [inContext(claims[a]!), inContext(claims[b]!)],
    }));
    await judgePairs.assign(context, pack(pairs, PAIRS_AN_ITEM));
  },
};

export const judgeClaims = fanOut({
  name: 'judge-claims',
  label: 'Judging claims',
  input: z.array(claimCaseSchema.extend({ index: z.int() })),
  output: z.array(z.object({ index: z.int(), claim: judgedClaimSchema })),
  async work(cases, { engine, options }: Context<AuditFlowOptions>) {
    const claims = await PROTOCOLS[options.protocol].judgeClaims(engine, cases);
    return claims.map((claim, at) => ({ index: cases[at]!.index, claim }));
  },
});

export const judgeCoverage = fanOut({
  name: 'judge-coverage',
  label: 'Judging coverage',
  input: z.array(sourceFactSchema.extend(shortlistSchema.shape)),
  output: z.array(sourceFactSchema.extend({ verdict: judgementSchema.shape.verdict })),
  async work(facts, { engine, options }: Context<AuditFlowOptions>) {
    const judgements = await PROTOCOLS[options.protocol].judgeCoverage(engine, facts);
    return facts.map(({ evidence: _shown, ...fact }, index) => ({ ...fact, verdict: judgements[index]!.verdict }));
  },
});

const pairSchema = contradictionSchema.pick({ claims: true }).extend({ texts: z.tuple([z.string(), z.string()]) });
type Pair = z.infer<typeof pairSchema>;

export const judgePairs = fanOut({
  name: 'judge-pairs',
  label: 'Looking for contradictions',
  input: z.array(pairSchema),
  output: z.array(contradictionSchema),
  async work(pairs, { engine, options }: Context<AuditFlowOptions>) {
    const texts = pairs.map((pair) => pair.texts);
    const verdicts = await PROTOCOLS[options.protocol].judgePairs(engine, texts);
    return pairs
      .map(({ claims }, index) => ({ ...verdicts[index]!, claims }))
      .filter(({ verdict }) => verdict !== 'consistent');
  },
});

/** Claims whose best evidence is from one source go together, since a call writes a shared passage once. */
function bySharedEvidence(cases: ClaimCase[]): (ClaimCase & { index: number })[] {
  const numbered = cases.map((item, index) => ({ ...item, index }));
  return [...groupBy(numbered, ({ evidence }) => evidence[0]?.source).values()].flat();
}
