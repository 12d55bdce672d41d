import { Logger } from '@aws-lambda-powertools/logger';
import { Metrics, MetricUnit } from '@aws-lambda-powertools/metrics';
import type { Kind } from '../../shared/stores/aws/layout.ts';

export const logger = new Logger({ serviceName: 'factline' });

export function publishCounts(kind: Kind, counts: Record<string, number>): void {
  const metrics = new Metrics({ namespace: 'Factline', serviceName: kind });
  for (const [name, value] of Object.entries(counts)) metrics.addMetric(name, MetricUnit.Count, value);
  metrics.publishStoredMetrics();
}

/** Where an error was thrown, without its message, which can quote a source. */
export function framesOf({ stack = '', message }: Error): string[] {
  const start = stack.indexOf(message);
  if (start < 0) return [];
  return stack
    .slice(start + message.length)
    .split('\n')
    .slice(1)
    .map((frame) => frame.trim());
}
