import { realpath } from 'node:fs/promises';
import { basename, join, relative, resolve, sep } from 'node:path';
import { auditSchema, type Audit, type Metrics, type ProtocolName, type Reference } from '../audit/audit.ts';
import { checkGate, isRecall, parseLimits, type Gate } from '../audit/gate.ts';
import { poolMetrics } from '../audit/metrics.ts';
import { parseReferences } from '../audit/references/index.ts';
import { InputError } from '../errors.ts';
import { auditFlow, type AuditResult } from '../flows/audit/flow.ts';
import { decodeText, withLineFeeds } from '../sources/decode.ts';
import { openBundle, type MemoryBundle } from '../sources/open-bundle.ts';
import { readReport } from '../sources/read-report.ts';
import { getJson } from '../stores/json.ts';
import { localContext, runFlow, type RunOptions } from './local-run.ts';
import { readInput } from './read-input.ts';

/** The path of a Markdown, text, Word, HTML or PDF file, or Markdown in memory. */
export type ReportInput = string | { markdown: string };

export interface AuditOptions extends RunOptions {
  sources: string | MemoryBundle;
  /** The audit's folder: its files and its cache. Without one, nothing is written. */
  out?: string;
  /** The research question, in place of the bundle's. Recall needs one. */
  task?: string;
  protocol?: ProtocolName;
  /** False skips recall, so that the cost follows the report and not the bundle. */
  recall?: boolean;
  /** Labels each fact's relevance again, apart from extraction. */
  refine?: boolean;
  /** Refuses a bundle in which any source fails to read. */
  strict?: boolean;
  /** Also writes `sample.jsonl`: this many claims with their evidence, for people to label. */
  sample?: number;
  /** Limits such as "hall=2,mis=2". The result's `gate` says whether they were met. */
  failOn?: string;
}

export interface AuditOutcome extends Audit {
  run: AuditResult['run'];
  gate?: Gate;
  /** The absolute path of each file written, by its name. */
  files: Record<string, string>;
}

/** Audits a report against its sources, claim by claim. Running it again judges only what has changed. */
export async function audit(input: ReportInput, options: AuditOptions): Promise<AuditOutcome> {
  const { sources, out, task, protocol = 'default', recall = true, refine, strict, sample, failOn, ...run } = options;
  const limits = failOn === undefined ? undefined : parseLimits(failOn);
  if (!recall && limits?.some(isRecall)) throw new InputError('A limit on recall cannot go with --no-recall.');

  const read = await openReport(input);
  const bundle = await openBundle(sources, { ignore: out ? [out] : [] });
  const report = { ...read, path: await pathInBundle(input, sources) };
  const job = { bundle, out, options: { report, task, protocol, recall, refine, strict, sample } };
  const context = await localContext(auditFlow, job, run);
  const result = await runFlow(auditFlow, context, run);

  const found = await getJson(context.output, 'audit.json', auditSchema);
  const files = Object.fromEntries(out ? result.files.map((name) => [name, resolve(out, name)]) : []);
  return { ...found, run: result.run, gate: limits && checkGate(limits, found), files };
}

export interface ReferenceList {
  /** The entries of the report's lists or, if it has none, what its text links to. */
  references: Reference[];
  /** What the text cites although no list holds it. */
  unlisted: Reference[];
  /** Marks that lead to no reference. */
  unresolved: string[];
}

export async function listReferences(input: ReportInput): Promise<ReferenceList> {
  const { references, listed, unresolved } = parseReferences((await openReport(input)).markdown);
  const count = listed || references.length;
  return { references: references.slice(0, count), unlisted: references.slice(count), unresolved };
}

export interface PooledAudits {
  metrics: Metrics;
  audits: { path: string; metrics: Metrics }[];
}

/** Micro-averages of several audits, each named by its folder or its `audit.json`. */
export async function poolAudits(paths: string[]): Promise<PooledAudits> {
  const audits = await Promise.all(paths.map(readAudit));
  const methods = new Set(audits.map(({ protocol, engine }) => `${protocol} on ${engine.models.judge ?? engine.name}`));
  if (methods.size > 1) {
    throw new InputError(
      `These audits were judged differently (${[...methods].join('; ')}), so they cannot be pooled.`,
    );
  }
  return {
    metrics: poolMetrics(audits.map(({ metrics }) => metrics)),
    audits: audits.map(({ metrics }, index) => ({ path: paths[index]!, metrics })),
  };
}

async function readAudit(path: string): Promise<Audit> {
  const file = path.endsWith('.json') ? path : join(path, 'audit.json');
  const text = await decodeText(await readInput(file));
  try {
    return auditSchema.parse(JSON.parse(text));
  } catch (cause) {
    throw new InputError(`${file} is not an audit that this version of Factline can read.`, { cause });
  }
}

async function openReport(input: ReportInput): Promise<Audit['report']> {
  if (typeof input !== 'string') return { name: 'report.md', markdown: withLineFeeds(input.markdown) };
  return { name: basename(input), markdown: await readReport(input, await readInput(input)) };
}

/** For a report outside the bundle this starts with "..", which no source's path does. */
async function pathInBundle(input: ReportInput, sources: string | MemoryBundle): Promise<string | undefined> {
  if (typeof input !== 'string' || typeof sources !== 'string') return undefined;
  const path = relative(await realpath(sources), await realpath(input)) || basename(sources);
  return path.replaceAll(sep, '/').normalize();
}
