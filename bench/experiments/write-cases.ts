import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readEdition, write } from '../../shared/index.ts';
import { claimWriterBottomUp } from '../baselines/claim-writer-bu.ts';
import { claimWriter } from '../baselines/claim-writer.ts';
import type { Material } from '../baselines/material.ts';
import { singlePass } from '../baselines/single-pass.ts';
import { casesOf, EXAMPLE, type Case } from '../data.ts';
import type { BenchOptions } from '../target.ts';
import type { Traffic } from './counting-proxy.ts';
import { wordsOf } from './report-body.ts';
import { modelFor, produce, type Server } from './servers.ts';

const SMALL_CASES = ['gptr-small-llm-benchmarks', 'fact-zh-car-t-insurance', 'deepscholar-tax-policy'];

export type Writer = 'factline' | 'single-pass' | 'claimwriter' | 'claimwriter-bu' | 'host';

interface Written {
  writer: Writer;
  markdown: string;
  /** The host's is unknown. */
  traffic?: Traffic;
}

/** The cases asked for, or three small ones. Without real data, the repository's example. */
export function experimentCases(options: BenchOptions, usual = SMALL_CASES): Case[] {
  const cases = casesOf(options, usual);
  const missing = options.cases.find((name) => !cases.some((found) => found.name === name));
  if (missing) throw new Error(`The data folder has no case called ${missing}.`);
  return cases.length > 0 ? cases : [{ name: 'heat-pumps', folder: EXAMPLE, bundle: EXAMPLE }];
}

/** Every writer's report on one case, left in `work` as WRITER.md. The baselines are told the length of ours. */
export async function writeCase(
  { folder, bundle }: Case,
  material: Material,
  server: Server,
  work: string,
): Promise<Written[]> {
  const out = join(work, 'factline');
  const ours = produce(server, async (settings) => {
    await write(bundle, { ...settings, out });
    return String(await readEdition(out));
  });
  const words = ours.then(({ markdown }) => wordsOf(markdown));
  const [factline, single, paper, bottomUp] = await Promise.all([
    ours,
    produce(server, async (settings) => singlePass(modelFor(settings), material, await words)),
    produce(server, (settings) => claimWriter(modelFor(settings), material, words)),
    produce(server, (settings) => claimWriterBottomUp(modelFor(settings), material, words)),
    words,
  ]);
  const written: Written[] = [
    { writer: 'factline', ...factline },
    { writer: 'single-pass', ...single },
    { writer: 'claimwriter', ...paper },
    { writer: 'claimwriter-bu', ...bottomUp },
  ];
  const hostReport = join(folder, 'host-report.md');
  if (existsSync(hostReport)) written.push({ writer: 'host', markdown: await readFile(hostReport, 'utf8') });
  await Promise.all(written.map(({ writer, markdown }) => writeFile(join(work, `${writer}.md`), markdown)));
  return written;
}
