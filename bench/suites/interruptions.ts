import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { listEditions, readEdition } from '../../shared/index.ts';
import { sha256 } from '../../shared/text/hash.ts';
import { auditAnswers } from '../../test/support/audit-answers.ts';
import { startStandIn, type StandIn } from '../../test/support/stand-in.ts';
import { writingAnswers } from '../../test/support/writing-answers.ts';
import { atMost, figure, type BenchOptions, type Target } from '../target.ts';
import { CLI, timedCli } from '../timed-cli.ts';

const EXAMPLE = join(import.meta.dirname, '../../examples/heat-pumps');
const POINTS = 102;
/** A reply that left the server this shortly before a kill may not have reached the cache. */
const IN_TRANSIT_MS = 100;

interface Job {
  args: string[];
  /** The folder to start from, if any. */
  from?: string;
  result: string;
}

interface Tally {
  interrupted: number;
  broken: number;
  paidTwice: number;
  lostInTransit: number;
}

/** Stops the built CLI with SIGKILL or SIGINT at seeded moments of a write, an update and an audit, and runs it again. */
export async function run({ work }: BenchOptions): Promise<Target[]> {
  const latency = { firstTokenMs: 40, perOutputTokenMs: 0.1 };
  const server = await startStandIn({ answerers: { ...writingAnswers, ...auditAnswers }, latency });
  const model = ['--model', 'stand-in', '--base-url', server.baseUrl];
  const [first, changed, out] = [join(work, 'first'), join(work, 'changed'), join(work, 'out')];
  const tally: Tally = { interrupted: 0, broken: 0, paidTwice: 0, lostInTransit: 0 };
  try {
    await timedCli('write', EXAMPLE, '--out', first, ...model);
    await cp(EXAMPLE, changed, { recursive: true });
    const study = join(changed, 'feasibility-study.md');
    await writeFile(study, (await readFile(study, 'utf8')).replace(/£\d/g, '£9'));
    const jobs: Job[] = [
      { args: ['write', EXAMPLE], result: 'report.md' },
      { args: ['update', changed], from: first, result: 'report.md' },
      { args: ['audit', join(first, 'report.md'), '--sources', EXAMPLE], result: 'audit.json' },
    ];
    for (const job of jobs) {
      await interrupt(
        { ...job, args: [...job.args, '--out', out, ...model] },
        out,
        POINTS / jobs.length,
        server,
        tally,
      );
    }
  } finally {
    await server.close();
  }
  return [
    figure('interruptions: runs stopped by SIGKILL or SIGINT', tally.interrupted),
    atMost('interruptions: damaged editions, or reruns with another result', tally.broken, 0),
    atMost('interruptions: completed calls paid for twice', tally.paidTwice, 0),
    figure(
      `interruptions: calls repeated whose reply was sent under ${IN_TRANSIT_MS} ms before the signal`,
      tally.lostInTransit,
    ),
  ];
}

async function interrupt(job: Job, out: string, points: number, server: StandIn, tally: Tally): Promise<void> {
  const reset = async (): Promise<void> => {
    await rm(out, { recursive: true, force: true });
    if (job.from) await cp(job.from, out, { recursive: true });
    server.calls.length = 0;
  };
  await reset();
  const { seconds } = await timedCli(...job.args);
  const expected = await readFile(join(out, job.result), 'utf8');

  for (let point = 0; point < points; point++) {
    await reset();
    const share = Number.parseInt(sha256(`${job.args[0]} ${point}`).slice(0, 4), 16) / 2 ** 16;
    const child = spawn(process.execPath, [CLI, ...job.args], { stdio: 'ignore' });
    let signalledMs = Infinity;
    const timer = setTimeout(
      () => {
        signalledMs = performance.now();
        if (child.kill(point % 2 ? 'SIGINT' : 'SIGKILL')) tally.interrupted++;
      },
      900 * seconds * share,
    );
    await once(child, 'exit');
    clearTimeout(timer);

    const paid = new Map(server.calls.splice(0).map(({ name, message, endedMs }) => [name + message, endedMs]));
    const whole = await editionsOpen(out, job.from !== undefined);
    await timedCli(...job.args);
    if (!whole || (await readFile(join(out, job.result), 'utf8')) !== expected) tally.broken++;
    for (const endedMs of server.calls.flatMap(({ name, message }) => paid.get(name + message) ?? [])) {
      tally[endedMs < signalledMs - IN_TRANSIT_MS ? 'paidTwice' : 'lostInTransit']++;
    }
  }
}

/** Reading a file checks it against its hash. */
async function editionsOpen(out: string, required: boolean): Promise<boolean> {
  const editions = await listEditions(out).catch(() => []);
  const reads = editions.flatMap(({ edition, files }) => files.map((file) => readEdition(out, { edition, file })));
  const outcomes = await Promise.allSettled(reads);
  return (editions.length > 0 || !required) && outcomes.every(({ status }) => status === 'fulfilled');
}
