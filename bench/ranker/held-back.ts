// Writes briefs from sources and tasks that nothing was fitted on: npx tsx bench/ranker/held-back.ts DATA OUT
import { cp, mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { timedCli } from '../timed-cli.ts';

/** Model-written. The files are under the data folder. */
const BRIEFS: Record<string, { files: string[]; task: string }> = {
  lambda: {
    files: ['revisions/aws-lambda-quotas/after/sources.jsonl'],
    task: 'We want to move a nightly batch job to Lambda. How long may it run, and with how much memory? How large may the code be? What happens when a runtime is retired? How fast can it scale?',
  },
  leaderboard: {
    files: ['revisions/hallucination-leaderboard/after/sources.jsonl'],
    task: 'How are the models on this board tested? Why was summarising chosen? What does the method miss?',
  },
  protocol: {
    files: ['host-logs/odr-legacy-messages.txt'],
    task: 'My manager keeps saying MCP. What problem does it solve, how does it work, who has adopted it, and what are the risks?',
  },
  repositories: {
    files: ['host-logs/deerflow-v1-events.txt'],
    task: 'Summarise what the trending repositories do and why people like them.',
  },
  cars: {
    files: ['haystacks/muscle-cars/bundle/sources.jsonl'],
    task: 'Wie viel Leistung haben die stärksten Modelle? Was plant Dodge bei Elektroautos? Worauf muss man bei der Wartung achten?',
  },
  batteries: {
    files: ['reports/kimi-1.md', 'reports/grok-1.md', 'reports/gemini-1.md'],
    task: 'We compete with BYD. What makes its battery different? How much does it build itself? Where does it lag, and what does it spend on research?',
  },
  incomes: {
    files: ['reports/claude-2.md', 'reports/gemini-3.md', 'reports/edr-1.md'],
    task: '中国的中产阶级有多少人？年收入多少才算中产？他们的钱主要放在哪里？面临哪些压力？',
  },
};

const [data, out] = process.argv.slice(2);
if (!data || !out) throw new Error('Name the data folder, and a folder for the briefs.');
for (const [name, { files, task }] of Object.entries(BRIEFS)) {
  const bundle = join(out, 'bundles', name);
  await mkdir(bundle, { recursive: true });
  for (const file of files) await cp(join(data, file), join(bundle, basename(file)));
  await timedCli('write', bundle, '--task', task, '--words', '1500', '--out', join(out, 'briefs', name));
}
