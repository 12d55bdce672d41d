import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { BenchOptions } from './target.ts';

export const EXAMPLE = join(import.meta.dirname, '../examples/heat-pumps');
export const LARGE_BUNDLE_TOKENS = 200_000;

export interface Case {
  name: string;
  folder: string;
  bundle: string;
}

/** The cases named on the command line, or else `usual`, or else all. Only those that the data folder holds. */
export function casesOf({ data, cases }: BenchOptions, usual?: string[]): Case[] {
  if (!data || !existsSync(join(data, 'cases'))) return [];
  const wanted = cases.length > 0 ? cases : usual;
  return readdirSync(join(data, 'cases'))
    .filter((name) => wanted?.includes(name) ?? true)
    .map((name) => ({ name, folder: join(data, 'cases', name), bundle: join(data, 'cases', name, 'bundle') }));
}
