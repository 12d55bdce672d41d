import type { Usage } from '../shared/engines/usage.ts';
import { unique } from '../shared/text/collections.ts';

export function figure(count: number): string {
  return count.toLocaleString('en-US');
}

export function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** "3 read, 1 failed": each count that is not zero, with its word. */
export function tally(counts: Record<string, number>): string {
  const present = Object.entries(counts).filter(([, count]) => count > 0);
  return present.map(([word, count]) => `${figure(count)} ${word}`).join(', ') || 'none';
}

export function dollars(costUsd: number | null): string {
  if (costUsd === null) return 'price unknown (see --price)';
  return `$${costUsd.toFixed(costUsd > 0 && costUsd < 0.1 ? 4 : 2)}`;
}

export function describeEngine(name: string, models: Record<string, string>): string {
  const { embed: _embed, ...chat } = models;
  const names = unique(Object.values(chat));
  return names.length > 0 ? `${name} (${names.join(', ')})` : `${name} (no text left this machine)`;
}

export function describeUsage({ calls, cached, inputTokens, outputTokens, estimatedCalls, costUsd }: Usage): string {
  const reused = cached > 0 ? `; ${counted(cached, 'result')} from the cache` : '';
  if (calls === 0) return `no model calls${reused}`;
  const tokens = `${estimatedCalls > 0 ? 'about ' : ''}${figure(inputTokens)} tokens in and ${figure(outputTokens)} out`;
  return `${dollars(costUsd)}: ${counted(calls, 'call')}, ${tokens}${reused}`;
}
