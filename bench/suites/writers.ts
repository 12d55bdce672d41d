import { join } from 'node:path';
import type { Metrics } from '../../shared/audit/audit.ts';
import { poolMetrics } from '../../shared/audit/metrics.ts';
import { groupBy, mean } from '../../shared/text/collections.ts';
import { readMaterial } from '../baselines/material.ts';
import type { Case } from '../data.ts';
import { costOf, type Traffic } from '../experiments/counting-proxy.ts';
import { keepJson, meanTraffic, metricFigures, trafficFigures } from '../experiments/figures.ts';
import { paperAuditor } from '../experiments/paper-audit.ts';
import { wordsOf } from '../experiments/report-body.ts';
import { onServer, type Server } from '../experiments/servers.ts';
import { experimentCases, writeCase, type Writer } from '../experiments/write-cases.ts';
import { percent } from '../statistics.ts';
import { atMost, figure, type BenchOptions, type Target } from '../target.ts';

interface Row {
  case: string;
  writer: Writer;
  words: number;
  traffic?: Traffic;
  metrics?: Metrics;
}

/** The paper's token table and, with a real model, its audit table. Tokens and words are means for a report. */
export async function run(options: BenchOptions): Promise<Target[]> {
  const cases = experimentCases(options);
  const rows = await onServer(options.model, (server) =>
    Promise.all(cases.map((one) => measure(one, server, options))),
  );
  await keepJson(join(options.work, 'by-case.json'), rows.flat());

  const real = options.model !== undefined;
  const byWriter = groupBy(rows.flat(), ({ writer }) => writer);
  const trafficOf = (writer: Writer): Traffic => meanTraffic(byWriter.get(writer)!.map((row) => row.traffic!));
  const metricsOf = (writer: Writer): Metrics => poolMetrics(byWriter.get(writer)!.flatMap((row) => row.metrics ?? []));
  const tables = [...byWriter].flatMap(([writer, own]) => {
    const label = `writers, ${writer}`;
    const length = figure(`${label}: words in the body`, mean(own.map(({ words }) => words)));
    return [
      ...(writer === 'host' ? [] : trafficFigures(label, trafficOf(writer), real)),
      ...(real ? [length, ...metricFigures(label, metricsOf(writer))] : []),
    ];
  });

  const [ours, paper] = [trafficOf('factline'), trafficOf('claimwriter')];
  const input = figure("writers: input tokens over ClaimWriter's", ours.inputTokens / paper.inputTokens);
  if (!real) return [...tables, input];
  return [
    ...tables,
    input,
    atMost("writers: output tokens over ClaimWriter's", ours.outputTokens / paper.outputTokens, 0.5),
    atMost("writers: cost over ClaimWriter's", costOf(ours) / costOf(paper), 1),
    ...qualityTargets(metricsOf('factline'), metricsOf('claimwriter')),
  ];
}

async function measure(one: Case, server: Server, { model, judge, work }: BenchOptions): Promise<Row[]> {
  const material = await readMaterial(one.bundle);
  const [written, audit] = await Promise.all([
    writeCase(one, material, server, join(work, one.name)),
    model && paperAuditor(material, judge ?? model),
  ]);
  return Promise.all(
    written.map(async ({ writer, markdown, traffic }) => {
      const scored = await audit?.(markdown);
      if (scored) await keepJson(join(work, one.name, `${writer}.audit.json`), scored);
      return { case: one.name, writer, words: wordsOf(markdown), traffic, metrics: scored?.metrics };
    }),
  );
}

function qualityTargets(ours: Metrics, paper: Metrics): Target[] {
  const ratio = (name: keyof Metrics): number =>
    percent(ours[name]) === 0 ? 0 : percent(ours[name]) / percent(paper[name]);
  return [
    atMost("writers: strict hallucination over ClaimWriter's", ratio('hallStrict'), 0.5),
    atMost('writers: hallucination, %', percent(ours.hall), 1),
    atMost('writers: misattribution, %', percent(ours.mis), 1),
    {
      ...figure("writers: strict recall over ClaimWriter's", ratio('recStrict')),
      target: '>= 1.5, or strict recall >= 90%',
      met: ratio('recStrict') >= 1.5 || percent(ours.recStrict) >= 90,
    },
  ];
}
