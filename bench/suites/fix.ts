import { cp, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { audit } from '../../shared/api/audit.ts';
import { fix, type FixOutcome } from '../../shared/api/fix.ts';
import type { Audit, AuditedClaim } from '../../shared/audit/audit.ts';
import { sourceOf } from '../../shared/document/read/spans.ts';
import { sum } from '../../shared/text/collections.ts';
import { type Case, casesOf } from '../data.ts';
import { counted } from '../experiments/counting-proxy.ts';
import { keepJson } from '../experiments/figures.ts';
import { settingsFor, upstreamOf } from '../experiments/servers.ts';
import { libreOffice } from '../fix/libre-office.ts';
import { fixOn, isChanged, isMended } from '../fix/outcomes.ts';
import { FAULTS, type PlantedFault, plantInReport, soundSentences } from '../fix/plant.ts';
import { checkWordFile } from '../fix/word-check.ts';
import { atLeast, atMost, type BenchOptions, figure, type Target } from '../target.ts';

const HOSTS = ['gptr-small-llm-benchmarks', 'deepscholar-tax-policy', 'fact-zh-car-t-insurance'];
const PLANTED_SHARE = 0.5;
const ROUNDS = ['first', 'second'];
const TIMEOUT_MS = 3_600_000;

interface Fixed {
  given: string;
  outcome: FixOutcome;
  folder: string;
}

interface Trial {
  own: Fixed;
  /** The second model's audits of the host's report and of the fixed one. */
  before: Audit;
  after: Audit;
  rounds: (Fixed & { faults: PlantedFault[]; sound: AuditedClaim[] })[];
}

/** `fix` on hosts' own reports, then on faults planted in what it made of them. With no model, the embedded engine fixes. */
export async function run(options: BenchOptions): Promise<Target[]> {
  const trials = await Promise.all(casesOf(options, HOSTS).map((one) => trialOn(one, options)));
  if (trials.length === 0) return [];
  return [...onPlanted(trials, options), ...(options.judge ? onOwn(trials) : []), ...(await inWord(trials, options))];
}

async function trialOn({ name, folder: data, bundle }: Case, { model, judge, work }: BenchOptions): Promise<Trial> {
  const common = { sources: bundle, timeoutMs: TIMEOUT_MS, offline: !!model };
  const fixIn = async (step: string, given: string): Promise<Fixed> => {
    const folder = join(work, name, step);
    return {
      given,
      folder,
      outcome: await fix({ markdown: given }, { ...common, ...(model && settingsFor(model)), out: folder }),
    };
  };
  const review = async (step: string, markdown: string): Promise<Audit> => {
    const settings = { ...common, recall: false, out: join(work, name, step) };
    if (!judge) return audit({ markdown }, settings);
    const ask = (baseUrl: string): Promise<Audit> =>
      audit({ markdown }, { ...settings, ...settingsFor({ ...judge, baseUrl }) });
    return (await counted(upstreamOf(judge), ask, 'You give a second opinion.')).result;
  };
  // A step starts with the cache of the one before, so that only what differs is judged again.
  const goOn = (from: string, to: string): Promise<void> =>
    cp(join(work, name, from), join(work, name, to), { recursive: true });

  const given = await readFile(join(data, 'host-report.md'), 'utf8');
  const [own, second] = await Promise.all([fixIn('own', given), judge && review('before', given)]);
  const before = second ?? own.outcome.audit;
  await goOn(second ? 'before' : 'own', 'after');
  const after = await review('after', own.outcome.markdown);
  const rounds = await Promise.all(
    ROUNDS.map(async (round) => {
      const plan = { sound: soundSentences(after), share: PLANTED_SHARE, kinds: FAULTS, round };
      const { markdown, faults } = plantInReport(own.outcome.markdown, after, plan);
      await goOn('own', round);
      const fixed = await fixIn(round, markdown);
      const sentences = new Set(
        after.claims.filter(({ fault }) => !fault).map((claim) => sourceOf(claim, own.outcome.markdown)),
      );
      const sound = fixed.outcome.audit.claims.filter((claim) => sentences.has(sourceOf(claim, markdown)));
      const { fixes } = fixed.outcome;
      await keepJson(join(fixed.folder, 'planted.json'), {
        faults: faults.map((one) => ({
          ...one,
          planted: sourceOf(one, markdown),
          isMended: isMended(one, fixed.outcome),
          fix: fixOn(one, fixes),
        })),
        soundChanged: sound.filter((claim) => isChanged(claim, fixes)).map((claim) => fixOn(claim, fixes)),
      });
      return { ...fixed, faults, sound };
    }),
  );
  return { own, before, after, rounds };
}

function percent(outcomes: boolean[]): number {
  return (100 * outcomes.filter(Boolean).length) / outcomes.length;
}

function onPlanted(trials: Trial[], { model }: BenchOptions): Target[] {
  const rounds = trials.flatMap((trial) => trial.rounds);
  const faults = rounds.flatMap(({ faults: planted, outcome }) =>
    planted.map((one) => ({ fault: one.fault, mended: isMended(one, outcome), noticed: !!fixOn(one, outcome.fixes) })),
  );
  const changed = rounds.flatMap(({ sound, outcome }) => sound.map((claim) => isChanged(claim, outcome.fixes)));
  const [name, mended] = [
    `fix: planted faults mended, % of ${faults.length}`,
    percent(faults.map((one) => one.mended)),
  ];
  return [
    model ? atLeast(name, mended, 95) : figure(name, mended),
    ...FAULTS.map((kind) => faults.filter(({ fault }) => fault === kind))
      .filter((some) => some.length > 0)
      .map((some) =>
        figure(`fix: ${some[0]!.fault} mended, % of ${some.length}`, percent(some.map((one) => one.mended))),
      ),
    figure('fix: planted faults changed or flagged, %', percent(faults.map(({ noticed }) => noticed))),
    atMost(`fix: sound sentences changed, % of ${changed.length}`, percent(changed), 1),
  ];
}

function onOwn(trials: Trial[]): Target[] {
  const count = (audits: Audit[], test: (claim: AuditedClaim) => boolean): number =>
    sum(audits.map(({ claims }) => claims.filter(test).length));
  const isWrong = ({ verdict, misattributed }: AuditedClaim): boolean => verdict === 'unsupported' || misattributed;
  const isPartial = ({ verdict }: AuditedClaim): boolean => verdict === 'partial';
  const [before, after] = [trials.map((trial) => trial.before), trials.map((trial) => trial.after)];
  const supported = trials.flatMap(({ before: { claims }, own }) =>
    claims
      .filter(({ verdict }) => verdict === 'supported')
      .map((claim) => fixOn(claim, own.outcome.fixes)?.action ?? 'flag'),
  );
  return [
    atMost(
      `fix: unsupported or misattributed claims left, % of ${count(before, isWrong)}`,
      (100 * count(after, isWrong)) / count(before, isWrong),
      25,
    ),
    figure(
      `fix: partly supported claims left, % of ${count(before, isPartial)}`,
      (100 * count(after, isPartial)) / count(before, isPartial),
    ),
    atLeast(
      `fix: supported claims kept word for word, % of ${supported.length}`,
      percent(supported.map((action) => action === 'flag' || action === 'recite')),
      90,
    ),
    figure('fix: supported claims removed, %', percent(supported.map((action) => action === 'remove'))),
    figure("fix: input tokens for the hosts' reports", sum(trials.map(({ own }) => own.outcome.run.inputTokens))),
  ];
}

async function inWord(trials: Trial[], { work }: BenchOptions): Promise<Target[]> {
  const resolve = await libreOffice(work);
  if (!resolve) return [];
  const checks = [];
  for (const { given, outcome, folder } of trials.flatMap(({ own, rounds }) => [own, rounds[0]!])) {
    checks.push(await checkWordFile(resolve, given, outcome, folder));
  }
  return [
    atLeast(
      `fix: rejecting all in LibreOffice gives the original, % of ${checks.length}`,
      percent(checks.map(({ rejected }) => rejected)),
      100,
    ),
    atLeast(
      `fix: accepting all gives fixed.md, % of ${checks.length}`,
      percent(checks.map(({ accepted }) => accepted)),
      100,
    ),
  ];
}
