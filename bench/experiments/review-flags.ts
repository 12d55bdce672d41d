import { z } from 'zod';
import type { Audit, AuditedClaim } from '../../shared/audit/audit.ts';
import { splitPassages } from '../../shared/audit/passages.ts';
import { citedBy } from '../../shared/audit/protocols/protocol.ts';
import { type EvidenceBudget, type EvidenceQuery, retrieve } from '../../shared/audit/retrieval.ts';
import type { Model, Prompt } from '../../shared/engines/openai/model.ts';
import { byNumber } from '../../shared/engines/openai/numbered.ts';
import type { Source } from '../../shared/sources/source.ts';
import { unique } from '../../shared/text/collections.ts';
import { oneLine } from '../../shared/text/one-line.ts';

const findingSchema = z.enum(['sound', 'no_claim', 'miscited', 'not_given']);
const reply = z.object({ lines: z.array(z.object({ n: z.int(), why: z.string(), is: findingSchema })) });

const REVIEW: Prompt<z.infer<typeof reply>> = {
  name: 'review_flags',
  role: 'judge',
  reply,
  system: `You are an editor checking lines of a report against its sources. Each line comes with where it stands, and with the passages that a search found in the sources it cites (C) and in the others (O). Some lines are sound and some are not. Say what each is:
- sound: the passages bear out all that it asserts, and those that it cites, if any, are among them.
- no_claim: it is only advice, opinion or a label, and asserts no fact that the passages lack.
- miscited: it cites sources that do not bear it out, but others do.
- not_given: it asserts something that the passages lack or contradict.

Reply as {"lines":[{"n":1,"why":"in 12 words at most","is":"sound"}]}`,
};

/** A search of its own, so that the reviewer is not held to the audit's passages. */
const BUDGET: EvidenceBudget = { tokens: 600, leading: 3, enough: 5 };
const BY_KEYWORDS = { ranker: { embed: async () => undefined } };

export interface ReviewedFlag {
  text: string;
  fault: AuditedClaim['fault'];
  doubtful: boolean;
  reason: string;
  is: z.infer<typeof findingSchema>;
  why: string;
}

/** A second opinion on some of an audit's claims. The reviewer is not told that they were flagged, or why. */
export async function reviewFlags(
  reviewer: Model,
  { references }: Audit,
  claims: AuditedClaim[],
  sources: Source[],
): Promise<ReviewedFlag[]> {
  const passages = splitPassages(sources);
  const texts = passages.map(({ text }) => text);
  const queries = claims.flatMap((claim): EvidenceQuery[] => {
    const cited = new Set(citedBy(claim, references).citedSources);
    const isCited = (at: number): boolean => cited.has(passages[at]!.source);
    const query = { text: claim.text, context: claim.context };
    return [
      { ...query, within: [...passages.keys()].filter(isCited) },
      { ...query, except: isCited },
    ];
  });
  const found = await retrieve(BY_KEYWORDS, texts, queries, BUDGET);
  const blocks = claims.map(({ text, setting = [], citedRefs, evidence }, at) => {
    const listed = (letter: string, indexes: number[]): string[] =>
      indexes.map((one) => `${letter}: ${oneLine(texts[one]!)}`);
    const [own, others] = [found[2 * at]!, found[2 * at + 1]!];
    // What the audit quotes is shown too, or the reviewer could agree only for lack of it.
    const quoted = evidence.flatMap(({ source, start }) => {
      const index = passages.findIndex((one) => one.source === source && one.start <= start && start < one.end);
      return index < 0 ? [] : index;
    });
    const isOwn = (index: number): boolean => !!queries[2 * at]!.within?.includes(index);
    return [
      oneLine(text),
      `Under: ${setting.join(' › ')}`,
      citedRefs.length > 0 ? 'It cites sources.' : 'It cites nothing.',
      ...listed('C', unique([...own, ...quoted.filter(isOwn)])),
      ...listed('O', unique([...others, ...quoted.filter((index) => !isOwn(index))])),
    ].join('\n');
  });
  const answers = await reviewer.askEach({
    prompt: REVIEW,
    items: blocks,
    render: (items) => items.map((block, at) => `Line ${at + 1}: ${block}`).join('\n\n'),
    read: ({ lines }, items) => byNumber(lines, items.length),
    result: reply.shape.lines.element,
    maxItems: 10,
    maxInputTokens: 12_000,
    outputTokens: (items) => 60 * items.length,
  });
  return claims.map(({ text, fault, doubtful, reason }, at) => ({
    text,
    fault,
    doubtful,
    reason,
    is: answers[at]!.is,
    why: answers[at]!.why,
  }));
}
