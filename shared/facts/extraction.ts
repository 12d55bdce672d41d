import { z } from 'zod';
import {
  passageSchema,
  placementSchema,
  type Brief,
  type Finding,
  type Passage,
  type WritingTasks,
} from '../engines/writing-tasks.ts';
import type { Source } from '../sources/source.ts';
import { pack, sum, unique } from '../text/collections.ts';
import { contentUnits } from '../text/content.ts';
import { estimateTokens } from '../text/estimate-tokens.ts';
import type { Span } from '../text/unit.ts';
import { withoutBoilerplate } from './boilerplate.ts';
import { anchorSchema, mentionSchema } from './fact.ts';
import { anchorAt, mentionOf, spansOf } from './mention.ts';

// A work item fills one model call. It is large enough that the instructions are a small share of it.
const ITEM_TOKENS = 9000;
const PASSAGE_TOKENS = 3000;

export const sourcePassageSchema = passageSchema.extend({ anchors: z.record(z.string(), anchorSchema) });
export type SourcePassage = z.infer<typeof sourcePassageSchema>;

export const statementSchema = mentionSchema.extend(placementSchema.shape);
export type Statement = z.infer<typeof statementSchema>;

export interface SourceUnits {
  source: Source;
  units: Passage['units'];
}

/** Each source's units that can yield a fact. */
export function readableUnits(sources: Source[]): SourceUnits[] {
  return withoutBoilerplate(
    sources.map((source) => ({ source, location: source.location, units: contentUnits(source.text) })),
  );
}

/** Work items that cover the sources whole. */
export function planPassages(sources: Source[]): SourcePassage[][] {
  return packPassages(readableUnits(sources));
}

export function packPassages(sources: SourceUnits[]): SourcePassage[][] {
  const passages = sources.flatMap(({ source, units }) =>
    pack(units, PASSAGE_TOKENS, (unit) => estimateTokens(unit.text)).map((run, index, runs) => {
      const before = runs[index - 1]?.at(-1);
      const continues = before?.kind === 'sentence' && before.block === run[0]!.block;
      return passageOf(source, continues ? [{ ...before, role: 'context' }, ...run] : run);
    }),
  );
  return pack(passages, ITEM_TOKENS, passageTokens);
}

export function passageTokens({ title, units }: Passage): number {
  return estimateTokens(title) + sum(units.map((unit) => estimateTokens(unit.text)));
}

export async function extractStatements(
  engine: Pick<WritingTasks, 'extract'>,
  brief: Brief,
  passages: SourcePassage[],
): Promise<Statement[]> {
  const findings = await engine.extract(
    brief,
    passages.map(({ title, units }) => ({ title, units })),
  );
  return passages.flatMap((passage, index) =>
    (findings[index] ?? [])
      .flatMap((finding) => statementOf(finding, passage, brief) ?? [])
      .sort((a, b) => a.anchors[0]!.start - b.anchors[0]!.start),
  );
}

function statementOf(finding: Finding, passage: SourcePassage, brief: Brief): Statement | undefined {
  const pick = (indexes: number[]): Passage['units'] =>
    unique(indexes)
      .sort((a, b) => a - b)
      .flatMap((index) => passage.units[index] ?? []);
  const units = pick(finding.units);
  if (units.every((unit) => unit.role === 'context')) return undefined;

  const context = pick(finding.context).filter((unit) => !units.includes(unit));
  return {
    ...mentionOf({ units, context, restatement: finding.text }, (span) => passage.anchors[spanKey(span)]!),
    grade: finding.grade,
    salience: Math.min(10, Math.max(0, finding.salience)),
    topic: finding.topic !== null && brief.topics[finding.topic] ? finding.topic : null,
  };
}

function passageOf(source: Source, units: Passage['units']): SourcePassage {
  const anchors = units.flatMap(spansOf).map((span) => [spanKey(span), anchorAt(source, span)]);
  return { title: source.title, units, anchors: Object.fromEntries(anchors) };
}

function spanKey({ start, end }: Span): string {
  return `${start}-${end}`;
}
