// How often a brief with no key warns that a question is open: npx tsx bench/ranker/gaps.ts DATA development|held-back
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { gapSchema } from '../../shared/facts/report.ts';
import { timedCli } from '../timed-cli.ts';
import { DEVELOPMENT, HELD_BACK } from './gap-cases.ts';

const [data, part] = z.tuple([z.string(), z.enum(['development', 'held-back'])]).parse(process.argv.slice(2));
const none = { 'no close match': 0, 'a word unmatched': 0, 'no warning': 0 };
const counts = { answered: { ...none }, open: { ...none } };
for (const [folder, cases] of Object.entries(part === 'development' ? DEVELOPMENT : HELD_BACK)) {
  const out = await mkdtemp(join(tmpdir(), 'factline-gaps-'));
  const task = ['Answer these:', ...[...cases.answered, ...cases.open].map((question) => `- ${question}`)].join('\n');
  await timedCli('write', join(data, folder, 'bundle'), '--task', task, '--words', '2500', '--out', out);
  const graph: unknown = JSON.parse(await readFile(join(out, 'graph.json'), 'utf8'));
  const { gaps } = z.object({ gaps: z.array(gapSchema) }).parse(graph);
  await rm(out, { recursive: true });
  for (const label of ['answered', 'open'] as const) {
    for (const question of cases[label]) {
      const gap = gaps.find((one) => one.question === question);
      counts[label][!gap ? 'no warning' : gap.unmatched ? 'a word unmatched' : 'no close match']++;
      if (Boolean(gap) !== (label === 'open')) console.error(`${label}: ${question} ${gap?.unmatched ?? ''}`);
    }
  }
}
console.table(counts);
