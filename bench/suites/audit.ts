import { inHashOrder } from '../../shared/audit/calibration/labels.ts';
import { audit, listSources, type AuditOptions, type AuditOutcome, type ReportInput } from '../../shared/index.ts';
import { groupBy, sum } from '../../shared/text/collections.ts';
import { contentUnits } from '../../shared/text/content.ts';
import { containment } from '../../shared/text/similarity.ts';
import { keywords } from '../../shared/text/words.ts';
import { auditAnswers } from '../../testkit/audit-answers.ts';
import { writingAnswers } from '../../testkit/writing-answers.ts';
import { casesOf, hostReports } from '../data.ts';
import { faithfulReport, reportMarkdown, type Faithful } from '../../testkit/faithful-report.ts';
import { plantFaults, type Planted } from '../planted-faults.ts';
import { percent, timed } from '../statistics.ts';
import { atLeast, atMost, figure, type BenchOptions, type Target } from '../target.ts';
import { withStandIn } from '../with-stand-in.ts';

/** With the sentences that are added and removed, these make a report of 150 claims. */
const FAITHFUL_CLAIMS = 130;
const FAULTS_A_KIND = 20;
const PLAIN_SENTENCE = /^\p{Lu}[^[\]|:;*_<>$\\]{60,250}\p{Ll}\.$/u;

interface Job {
  report: ReportInput;
  sources: AuditOptions['sources'];
}

export async function run(options: BenchOptions): Promise<Target[]> {
  const [real] = casesOf(options, ['deepscholar-tax-policy']);
  return [
    ...(await cost(options)),
    ...(await size()),
    ...(await plantedFaults('reworded', faithfulReport(FAITHFUL_CLAIMS))),
    ...(real ? await plantedFaults(`quoted from ${real.name}`, await quotedReport(real.bundle)) : []),
  ];
}

function generatedJob(claims: number): Job {
  const faithful = faithfulReport(claims);
  return { report: { markdown: reportMarkdown(faithful) }, sources: faithful.bundle };
}

/** The stand-in counts tokens at the HTTP boundary, and a real server reports its own. Embeddings count too. */
async function auditWithModel({ report, sources }: Job, options: Partial<AuditOptions>): Promise<AuditOutcome> {
  if (options.model) return audit(report, { ...options, sources });
  return withStandIn({ answerers: { ...writingAnswers, ...auditAnswers } }, ({ baseUrl }) =>
    audit(report, { ...options, model: 'stand-in', baseUrl, sources }),
  );
}

async function cost(options: BenchOptions): Promise<Target[]> {
  const hosted = hostReports(options).map(({ report, bundle }) => ({ report, sources: bundle }));
  const jobs = hosted.length > 0 ? hosted : [generatedJob(150)];
  const used = async (settings: Partial<AuditOptions>): Promise<{ calls: number; tokens: number }> => {
    const runs = [];
    for (const job of jobs) runs.push((await auditWithModel(job, { ...options.model, ...settings })).run);
    const tokens = sum(runs.map(({ inputTokens, outputTokens }) => inputTokens + outputTokens));
    return { calls: sum(runs.map(({ calls }) => calls)), tokens };
  };
  const [ours, paper] = [await used({}), await used({ protocol: 'paper' })];
  // The stand-in takes every sentence with a figure for a key fact, which makes recall dearer than a model would.
  const [oursAlone, paperAlone] = [await used({ recall: false }), await used({ protocol: 'paper', recall: false })];
  return [
    atMost("audit: calls, as a share of the paper protocol's", ours.calls / paper.calls, 0.333),
    atMost("audit: tokens, as a share of the paper protocol's", ours.tokens / paper.tokens, 0.5),
    figure("audit, without recall: calls, as a share of the paper protocol's", oursAlone.calls / paperAlone.calls),
    figure("audit, without recall: tokens, as a share of the paper protocol's", oursAlone.tokens / paperAlone.tokens),
    figure('audit: calls a report', ours.calls / jobs.length),
    figure('audit: tokens a report', ours.tokens / jobs.length),
  ];
}

async function size(): Promise<Target[]> {
  const small = await timed(() => auditWithModel(generatedJob(200), {}));
  const large = await timed(() => auditWithModel(generatedJob(2000), {}));
  return [
    atLeast(
      'audit: claims judged in a report of 2,000',
      large.result.claims.length - large.result.counts.unjudged,
      2000,
    ),
    figure('audit: seconds for 2,000 claims, through the stand-in', large.seconds),
    atMost('audit: time for 2,000 claims over time for 200', large.seconds / small.seconds, 12),
  ];
}

/** A faithful report from a real bundle: sentences that stand in one source only. */
async function quotedReport(folder: string): Promise<Faithful> {
  const pages = (await listSources(folder)).sources.filter(({ status }) => status === 'read');
  const all = pages.flatMap(({ text }, source) => contentUnits(text).map((unit) => ({ text: unit.text, source })));
  const once = [...groupBy(all, ({ text }) => text).values()].filter((copies) => copies.length === 1).flat();
  const plain = once.filter(({ text }) => PLAIN_SENTENCE.test(text));
  return {
    bundle: { sources: pages.map(({ location, title, text }) => ({ url: location, title, content: text })) },
    sentences: inHashOrder(plain, ({ text }) => `quoted ${text}`).slice(0, FAITHFUL_CLAIMS),
  };
}

async function plantedFaults(name: string, faithful: Faithful): Promise<Target[]> {
  const planted = plantFaults(faithful, FAULTS_A_KIND);
  const { result, seconds } = await timed(() =>
    audit({ markdown: reportMarkdown(planted) }, { sources: planted.bundle }),
  );
  const claims = new Map(result.claims.map((claim) => [claim.text, claim]));
  const contradictory = new Set(
    result.contradictions.flatMap((pair) => pair.claims.map((at) => result.claims[at]!.text)),
  );
  // A sentence that was not read as a claim has not been flagged.
  const isFlagged = ({ text, fault }: Planted['sentences'][number]): boolean => {
    if (fault === 'contradiction') return contradictory.has(text);
    const claim = claims.get(text);
    return claim !== undefined && (claim.verdict !== 'supported' || claim.misattributed);
  };
  const percentThat = <Item>(items: Item[], counts: (item: Item) => boolean): number =>
    percent({ count: items.filter(counts).length, of: items.length });
  const byFault = groupBy(planted.sentences, ({ fault }) => String(fault ?? 'none'));
  const flagged = (fault: string): number => percentThat(byFault.get(fault) ?? [], isFlagged);
  const omitted = result.facts
    .filter(({ coverage }) => coverage === 'omitted')
    .map(({ text }) => new Set(keywords(text)));
  const isMissed = ({ text }: { text: string }): boolean =>
    omitted.some((fact) => containment(new Set(keywords(text)), fact) >= 0.75);

  const label = `audit, embedded, ${name}`;
  return [
    atMost(`${label}: seconds for ${result.claims.length} claims`, seconds, 60),
    atLeast(`${label}: changed numbers flagged, %`, flagged('number'), 95),
    atLeast(`${label}: swapped citations flagged, %`, flagged('citation'), 95),
    figure(
      `${label}: swapped citations named as misattributed, %`,
      percentThat(byFault.get('citation') ?? [], ({ text }) => claims.get(text)?.misattributed ?? false),
    ),
    atLeast(`${label}: inventions flagged, %`, flagged('invention'), 90),
    figure(`${label}: negations flagged, %`, flagged('negation')),
    figure(
      `${label}: of all those faults, only listed as unconfirmed, %`,
      percentThat(
        ['number', 'citation', 'invention', 'negation'].flatMap((fault) => byFault.get(fault) ?? []),
        ({ text }) => claims.get(text)?.fault === 'unconfirmed',
      ),
    ),
    ...(byFault.has('contradiction') ? [figure(`${label}: contradictions found, %`, flagged('contradiction'))] : []),
    ...(result.task
      ? [figure(`${label}: removed facts listed as omitted, %`, percentThat(planted.removed, isMissed))]
      : []),
    atMost(`${label}: untouched claims flagged, %`, flagged('none'), 5),
  ];
}
