import { z } from 'zod';
import type { Engine } from '../engines/engine.ts';
import type { Brief } from '../engines/writing-tasks.ts';
import type { Statement } from '../facts/extraction.ts';
import { factSchema, relevanceOf } from '../facts/fact.ts';
import { offer } from '../facts/offer.ts';
import type { Source } from '../sources/source.ts';
import { byId, groupBy } from '../text/collections.ts';
import { tokens } from '../text/words.ts';
import { pointerSchema } from './audit.ts';
import { inContext } from './claims.ts';

export const sourceFactSchema = factSchema
  .pick({ text: true, grade: true, relevance: true, salience: true })
  .extend({ pointer: pointerSchema });
export type SourceFact = z.infer<typeof sourceFactSchema>;

/** Grades the statements with the whole bundle in view. One that several sources make word for word counts once. */
export async function gradeStatements(
  engine: Pick<Engine, 'arrange' | 'findKeyFigures'>,
  brief: Brief,
  statements: Statement[],
  sources: Source[],
): Promise<SourceFact[]> {
  const sourcesById = byId(sources);
  const candidates = statements.map((statement) => ({
    ...offer(statement, { ...sourcesById.get(statement.source)!, textHash: '' }, statement.salience),
    grade: statement.grade,
    topic: statement.topic,
    settled: false,
  }));
  const { placements } = await engine.arrange(brief, candidates, false);
  const keyFigures = new Set(engine.findKeyFigures?.(brief, candidates));
  const facts = statements.map(({ text, source, anchors, row, setting, wording }, index): SourceFact => {
    const { grade: placed, salience } = placements[index]!;
    const grade = keyFigures.has(index) ? 'direct' : placed;
    const quotes = anchors.filter((anchor) => !anchor.context);
    return {
      text: inContext({ text, context: wording ? undefined : setting?.at(-1) }),
      grade,
      salience,
      relevance: relevanceOf(grade),
      pointer: { source, start: quotes[0]!.start, end: quotes.at(-1)!.end, row },
    };
  });
  const copies = groupBy(facts, ({ text }) => tokens(text).join(' '));
  return Array.from(copies.values(), (group) => group.find(({ grade }) => grade === 'direct') ?? group[0]!);
}

/** Whether Rec or direct Rec counts it. */
export function isKeyFact({ relevance, grade }: SourceFact): boolean {
  return relevance === 'High' || grade === 'direct';
}
