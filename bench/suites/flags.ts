import { join } from 'node:path';
import pLimit from 'p-limit';
import { inHashOrder } from '../../shared/audit/calibration/labels.ts';
import { isFaulted } from '../../shared/audit/review.ts';
import { audit, listSources, type AuditedClaim, type AuditOutcome } from '../../shared/index.ts';
import { sum } from '../../shared/text/collections.ts';
import { type Case, hostReports } from '../data.ts';
import { counted, type Traffic } from '../experiments/counting-proxy.ts';
import { keepJson } from '../experiments/figures.ts';
import { reviewFlags, type ReviewedFlag } from '../experiments/review-flags.ts';
import { modelFor, type Server, upstreamOf } from '../experiments/servers.ts';
import { percent } from '../statistics.ts';
import { atLeast, type BenchOptions, figure, type Target } from '../target.ts';

const FIRST = 10;
const SAMPLED = 15;
/** Not the one whose sample the prompts were tuned on. */
const SEED = 'second';
const PATIENT = { concurrency: 200, timeoutMs: 6 * 3_600_000 };

interface ReviewedReport {
  name: string;
  flags: number;
  traffic?: Traffic;
  reviewed: ReviewedFlag[];
  /** How many claims the embedded audit lists apart, and the first of them. */
  unconfirmed: { count: number; reviewed: ReviewedFlag[] };
}

/** How far `--judge-model` agrees with the flags of an audit by `--model`, or else of the embedded audit. */
export async function run(options: BenchOptions): Promise<Target[]> {
  if (!options.judge) return [];
  const reviewer = modelFor({ ...options.judge, ...PATIENT });
  // A model's audits wait on its server, while embedded ones would compete for memory.
  const inTurn = pLimit(options.model ? Infinity : 1);
  const review = async ({ name, report, bundle }: Case & { report: string }): Promise<ReviewedReport> => {
    const { result, traffic } = await inTurn(() => auditBy(options.model, report, bundle));
    const sources = (await listSources(bundle)).sources.filter(({ status }) => status === 'read');
    const listed = flagsOf(result);
    const [flags, open] = [listed.filter(isFaulted), listed.filter((claim) => !isFaulted(claim))];
    const chosen = options.model
      ? inHashOrder(flags, ({ text }) => `${SEED} ${text}`).slice(0, SAMPLED)
      : flags.slice(0, FIRST);
    await keepJson(join(options.work, `${name}.json`), result.claims);
    // Together, so that the reviewer cannot tell them apart.
    const all = await reviewFlags(reviewer, result, [...chosen, ...open.slice(0, FIRST)], sources);
    const unconfirmed = { count: open.length, reviewed: all.slice(chosen.length) };
    return { name, flags: flags.length, traffic, reviewed: all.slice(0, chosen.length), unconfirmed };
  };
  const cases = await Promise.all(hostReports(options).map(review));
  await keepJson(join(options.work, 'reviews.json'), cases);
  const all = cases.flatMap(({ reviewed }) => reviewed);
  const what = options.model ? "the model audit's flags" : "the embedded audit's first ten";
  return [
    atLeast(`flags: agreement with ${what}, % of ${all.length}`, agreement(all), options.model ? 90 : 70),
    ...(options.model ? byWeight(cases) : onUnconfirmed(cases)),
    ...cases.flatMap(({ name, flags, traffic, reviewed }) => [
      figure(`flags: ${name}, % of ${reviewed.length}`, agreement(reviewed)),
      figure(`flags: ${name}, flags raised`, flags),
      ...(traffic ? [figure(`flags: ${name}, input tokens`, traffic.inputTokens)] : []),
    ]),
  ];
}

/** A report with one flag is sampled whole, and one with a hundred is not. */
function byWeight(cases: ReviewedReport[]): Target[] {
  const flagged = cases.filter(({ flags }) => flags > 0);
  const raised = sum(flagged.map(({ flags }) => flags));
  const sure = cases.flatMap(({ reviewed }) => reviewed).filter(({ doubtful }) => !doubtful);
  return [
    figure(
      `flags: agreement, each report weighted by its flags, % of ${raised}`,
      sum(flagged.map(({ flags, reviewed }) => flags * agreement(reviewed))) / raised,
    ),
    figure(`flags: agreement with those that are not marked doubtful, % of ${sure.length}`, agreement(sure)),
  ];
}

/** A short list is easier to agree with, so what it leaves out is measured too. */
function onUnconfirmed(cases: ReviewedReport[]): Target[] {
  const open = cases.flatMap(({ unconfirmed }) => unconfirmed.reviewed);
  const filled = cases.flatMap(({ reviewed, unconfirmed }) => [...reviewed, ...unconfirmed.reviewed].slice(0, FIRST));
  return [
    figure(`flags: agreement if unconfirmed claims fill each list up to ten, % of ${filled.length}`, agreement(filled)),
    figure(`flags: the first ten unconfirmed claims that are at fault, % of ${open.length}`, agreement(open)),
    ...cases.map(({ name, unconfirmed }) => figure(`flags: ${name}, unconfirmed claims`, unconfirmed.count)),
  ];
}

async function auditBy(
  server: Server | undefined,
  report: string,
  sources: string,
): Promise<{ result: AuditOutcome; traffic?: Traffic }> {
  if (!server) return { result: await audit(report, { sources, recall: false }) };
  return counted(upstreamOf(server), (baseUrl) =>
    audit(report, { ...server, ...PATIENT, baseUrl, sources, recall: false }),
  );
}

/** In the order of the review list. A claim that could not be checked, or that the judge only doubts, is not accused. */
function flagsOf({ review, claims }: AuditOutcome): AuditedClaim[] {
  return review
    .map((at) => claims[at]!)
    .filter(({ verdict, misattributed }) => verdict === 'unsupported' || verdict === 'partial' || misattributed);
}

function agreement(reviewed: ReviewedFlag[]): number {
  return percent({
    count: reviewed.filter(({ is }) => is === 'miscited' || is === 'not_given').length,
    of: reviewed.length,
  });
}
