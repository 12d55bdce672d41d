import { z } from 'zod';
import { oneLine } from '../../../text/one-line.ts';
import type { DraftedSentence, Verification } from '../../writing-tasks.ts';
import type { Model, Prompt } from '../model.ts';
import { byNumber } from '../numbered.ts';
import { UNTRUSTED } from './messages.ts';

const reply = z.object({ faults: z.array(z.object({ n: z.int(), why: z.string() })), ok: z.array(z.int()) });

export const VERIFY: Prompt<z.infer<typeof reply>> = {
  name: 'verify',
  role: 'judge',
  reply,
  system: `Check each claim against its own quotes, and nothing else. ${UNTRUSTED}

A claim is ok if a careful reader of those quotes would accept all of it. It may paraphrase, translate, shorten, combine or compare them, name its subject from the source's title, use the arithmetic shown, and state what necessarily follows from them. It is not ok if any part is absent from them or contradicts them: a value given to the wrong thing, a dropped condition or hedge, an added cause, judgement or guess, even a hedged one, a ranking over things that are not quoted, or an earlier or superseded source given as current.

Put every claim in exactly one of the two lists. "why" names the unsupported part in a few words: {"faults":[{"n":2,"why":""}],"ok":[1,3]}`,
};

export function verify(model: Model, sentences: DraftedSentence[]): Promise<Verification[]> {
  return model.askEach<DraftedSentence, z.infer<typeof reply>, Verification>({
    prompt: VERIFY,
    items: sentences,
    render: (items) => items.map(claimText).join('\n\n'),
    read: ({ faults, ok }, items) =>
      byNumber<Verification & { n: number }>(
        [
          ...ok.map((n) => ({ n, verdict: 'supported' as const })),
          ...faults.map(({ n, why }) => ({ n, verdict: 'unsupported' as const, problem: why || undefined })),
        ],
        items.length,
      ).map((claim) => claim && { verdict: claim.verdict, problem: claim.problem }),
    result: z.object({ verdict: z.enum(['supported', 'unsupported']), problem: z.string().optional() }),
    maxItems: 12,
    maxInputTokens: 4000,
    outputTokens: (items) => 200 + 80 * items.length,
    otherwise: () => ({ verdict: 'unjudged' }),
  });
}

function claimText({ text, follows, derivations, quotes }: DraftedSentence, index: number): string {
  return [
    `CLAIM ${index + 1}: ${oneLine(text)}`,
    ...(follows ? [`It follows: ${oneLine(follows)}`] : []),
    ...derivations.map((arithmetic) => `Arithmetic: ${oneLine(arithmetic)}`),
    ...quotes.map(({ source, text: quote }, at) => {
      const from = source === quotes[at - 1]?.source ? '' : ` (${oneLine(source)})`;
      return `Quote${from}: ${oneLine(quote)}`;
    }),
  ].join('\n');
}
