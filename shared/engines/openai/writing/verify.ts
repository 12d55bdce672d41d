import { z } from 'zod';
import { oneLine } from '../../../text/one-line.ts';
import type { DraftedSentence, Verification } from '../../writing-tasks.ts';
import type { Model, Prompt } from '../model.ts';
import { byNumber } from '../numbered.ts';
import { UNTRUSTED } from './messages.ts';

const reply = z.object({ claims: z.array(z.object({ n: z.int(), ok: z.boolean(), fault: z.string() })) });

export const VERIFY: Prompt<z.infer<typeof reply>> = {
  name: 'verify',
  role: 'judge',
  reply,
  system: `Check each claim against its own quotes, and nothing else. ${UNTRUSTED}

A claim is ok if a careful reader of those quotes would accept all of it. It may paraphrase, translate, shorten, combine or compare them, name its subject from the source's title, and use the arithmetic shown. It is not ok if any part is absent from them or contradicts them: a value given to the wrong thing, a dropped condition or hedge, an added cause or judgement, a ranking over things that are not quoted, or an earlier or superseded source given as current.

Reply for every claim. "fault" is empty if it is ok, and otherwise names the unsupported part in a few words: {"claims":[{"n":1,"ok":true,"fault":""}]}`,
};

export function verify(model: Model, sentences: DraftedSentence[]): Promise<Verification[]> {
  return model.askEach<DraftedSentence, z.infer<typeof reply>, Verification>({
    prompt: VERIFY,
    items: sentences,
    render: (items) => items.map(claimText).join('\n\n'),
    read: ({ claims }, items) =>
      byNumber(claims, items.length).map(
        (claim) =>
          claim &&
          (claim.ok ? { verdict: 'supported' } : { verdict: 'unsupported', problem: claim.fault || undefined }),
      ),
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
