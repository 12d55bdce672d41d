import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Metrics } from '../../shared/audit/audit.ts';
import { METRIC_LABELS, METRIC_NAMES } from '../../shared/audit/metrics.ts';
import { mean } from '../../shared/text/collections.ts';
import { percent } from '../statistics.ts';
import { figure, type Target } from '../target.ts';
import { costOf, type Traffic } from './counting-proxy.ts';

export function meanTraffic(runs: Traffic[]): Traffic {
  const of = (field: keyof Traffic): number => mean(runs.map((run) => run[field]));
  return {
    calls: of('calls'),
    inputTokens: of('inputTokens'),
    outputTokens: of('outputTokens'),
    embeddedTokens: of('embeddedTokens'),
  };
}

/** A stand-in's replies say nothing of how much a model would write, so without `real` they are left out. */
export function trafficFigures(label: string, traffic: Traffic, real: boolean): Target[] {
  return [
    figure(`${label}: calls`, traffic.calls),
    figure(`${label}: input tokens`, traffic.inputTokens),
    ...(real
      ? [
          figure(`${label}: output tokens`, traffic.outputTokens),
          figure(`${label}: cost in input tokens`, costOf(traffic)),
        ]
      : []),
  ];
}

/** Each name carries its sample size. A rate over nothing is left out. */
export function metricFigures(label: string, metrics: Metrics): Target[] {
  return METRIC_NAMES.filter((name) => name !== 'recDirect' && metrics[name].of > 0).map((name) =>
    figure(`${label}: ${METRIC_LABELS[name]}, % of ${metrics[name].of}`, percent(metrics[name])),
  );
}

/** Leaves the detail behind a figure for reading. */
export async function keepJson(path: string, value: unknown): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, `${JSON.stringify(value, null, 2)}\n`);
}
