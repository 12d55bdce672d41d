import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { calibrate, type Calibration } from '../../shared/api/calibrate.ts';
import { protocolNameSchema } from '../../shared/audit/audit.ts';
import { inHashOrder, parseLabels } from '../../shared/audit/calibration/labels.ts';
import { mean, sum } from '../../shared/text/collections.ts';
import { keepJson } from '../experiments/figures.ts';
import { PROSE_SETS } from '../judge/labelled-sets.ts';
import { atLeast, figure, type BenchOptions, type Target } from '../target.ts';

const ROWS_A_SET = 60;
/** The prompts were tuned on two samples of each set: the first rows by the hash of their id, and a draw from the rest. */
const TUNED = { first: 40, drawn: 30 };
/** Every request of a stage goes out at once and may wait for hours, so that replies can be made in batches. */
const PATIENT = { concurrency: 1000, timeoutMs: 6 * 3_600_000 };

/** Both protocols on the same labelled claims, or the one that `--case` names. It needs a real judge. */
export async function run({ data, judge, cases, work }: BenchOptions): Promise<Target[]> {
  const sets = data ? PROSE_SETS.map((name) => join(data, 'labels', `${name}.jsonl`)).filter(existsSync) : [];
  if (!judge || sets.length === 0) return [];
  const files = await Promise.all(sets.map((file) => unseenRows(file, work)));
  const named = protocolNameSchema.options.filter((protocol) => cases.includes(protocol));
  const protocols = named.length > 0 ? named : protocolNameSchema.options;
  const results = await Promise.all(protocols.map((protocol) => calibrate(files, { ...judge, ...PATIENT, protocol })));
  await keepJson(join(work, 'results.json'), results);
  const [ours, paper] = results;
  return [
    ...results.flatMap(figuresOf),
    ...(paper ? [atLeast('calibration: default less paper protocol, points', meanOf(ours!) - meanOf(paper), 0)] : []),
    figure('calibration: rows', sum(ours!.sets.map((set) => set.rows))),
  ];
}

/** Writes a sample of the set that leaves out the rows tuned on, and gives its path. */
async function unseenRows(file: string, work: string): Promise<string> {
  const { rows } = parseLabels(file, await readFile(file, 'utf8'));
  const rest = inHashOrder(rows, ({ id }) => id).slice(TUNED.first);
  const unseen = inHashOrder(rest, ({ id }) => `sample ${id}`).slice(TUNED.drawn, TUNED.drawn + ROWS_A_SET);
  const path = join(work, basename(file));
  await writeFile(path, unseen.map((row) => `${JSON.stringify(row)}\n`).join(''));
  return path;
}

function figuresOf(result: Calibration): Target[] {
  const { protocol, sets, usage } = result;
  const name = `calibration: mean balanced accuracy, ${protocol} protocol`;
  return [
    protocol === 'default' ? atLeast(name, meanOf(result), 88) : figure(name, meanOf(result)),
    ...sets.map((set) => figure(`calibration: ${set.name}, ${protocol} protocol`, set.balancedAccuracy ?? NaN)),
    figure(`calibration: calls, ${protocol} protocol`, usage.calls),
  ];
}

function meanOf({ sets }: Calibration): number {
  return mean(sets.map((set) => set.balancedAccuracy ?? NaN));
}
