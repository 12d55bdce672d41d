import { z } from 'zod';
import { estimateTokens } from '../../text/estimate-tokens.ts';
import type { EngineSettings } from '../engine-settings.ts';
import { chatBody, dialectChange, limitIsTooHigh, OPENAI_DIALECT, type Dialect, type Question } from './dialect.ts';
import { CallFailure } from './failure.ts';
import { jsonIn } from './reply-format.ts';
import type { Request, Server } from './server.ts';

const optionalCount = z.number().nonnegative().optional().catch(undefined);
const optionalText = z.string().optional().catch(undefined);

const completionSchema = z.object({
  system_fingerprint: optionalText,
  choices: z
    .array(
      z.object({ finish_reason: optionalText, message: z.object({ content: optionalText, refusal: optionalText }) }),
    )
    .min(1),
  usage: z
    .object({
      prompt_tokens: z.number().positive(),
      completion_tokens: z.number().nonnegative(),
      total_tokens: optionalCount,
      prompt_tokens_details: z.object({ cached_tokens: optionalCount, cache_write_tokens: optionalCount }).nullish(),
    })
    .optional()
    .catch(undefined),
});
type Completion = z.infer<typeof completionSchema>;

export type Problem = 'too-long' | 'cut-off' | 'refused' | 'malformed';
type Answer = { json: unknown } | { problem: Problem };

function tokensUsed(question: Question, { usage, choices }: Completion): ReturnType<Request<Completion>['used']> {
  if (!usage) {
    const output = estimateTokens(choices[0]?.message.content ?? '');
    return { input: estimateTokens(question.prompt.system + question.message), output, estimated: true };
  }
  return {
    input: usage.prompt_tokens,
    // Gemini counts reasoning in the total alone, and charges for it as output.
    output: Math.max(usage.completion_tokens, (usage.total_tokens ?? 0) - usage.prompt_tokens),
    cacheRead: usage.prompt_tokens_details?.cached_tokens,
    cacheWritten: usage.prompt_tokens_details?.cache_write_tokens,
    estimated: false,
  };
}

function isOllama(completion: Completion): boolean {
  return completion.system_fingerprint === 'fp_ollama';
}

/** Ollama cuts a prompt to its context without a word. The only sign is a token count at a context's round size. */
function promptWasCut({ prompt, message }: Question, completion: Completion): boolean {
  const counted = completion.usage?.prompt_tokens ?? 0;
  const roundSize = Math.max(2048, Math.round(counted / 1024) * 1024);
  if (Math.abs(counted - roundSize) > 4) return false;
  return estimateTokens(prompt.system + message) > counted * (isOllama(completion) ? 0.8 : 1.5);
}

function answerOf(question: Question, completion: Completion): Answer {
  const { finish_reason: reason, message } = completion.choices[0]!;
  if (promptWasCut(question, completion)) return { problem: 'too-long' };
  if (message.refusal || reason === 'content_filter') return { problem: 'refused' };
  if (reason === 'length') return { problem: 'cut-off' };
  const json = jsonIn(message.content ?? '');
  return json === undefined ? { problem: 'malformed' } : { json };
}

/** Puts one question to a model, in the form that its server takes. */
export class Chat {
  private readonly dialects = new Map<string, Dialect>();

  constructor(
    private readonly server: Server,
    private readonly extraBody: EngineSettings['extraBody'],
  ) {}

  async ask(model: string, question: Question, sendsLimit = true): Promise<Answer> {
    const dialect = this.dialects.get(model) ?? OPENAI_DIALECT;
    const limit = sendsLimit && { [dialect.limitField]: question.limit };
    try {
      const completion = await this.server.send({
        path: '/chat/completions',
        body: { ...this.extraBody, model, ...chatBody(question, dialect), ...limit },
        response: completionSchema,
        maxOutputTokens: question.limit,
        used: (response) => tokensUsed(question, response),
        handles: (failure) =>
          failure.kind === 'too-long' ||
          failure.kind === 'refused' ||
          (sendsLimit && limitIsTooHigh(failure)) ||
          dialectChange(dialect, failure) !== undefined,
      });
      // Ollama takes max_completion_tokens and ignores it.
      if (isOllama(completion)) this.learn(model, { limitField: 'max_tokens' });
      return answerOf(question, completion);
    } catch (error) {
      if (!(error instanceof CallFailure)) throw error;
      if (sendsLimit && limitIsTooHigh(error)) return this.ask(model, question, false);
      const change = dialectChange(dialect, error);
      if (!change) return { problem: error.kind === 'refused' ? 'refused' : 'too-long' };
      this.learn(model, change);
      return this.ask(model, question, sendsLimit);
    }
  }

  private learn(model: string, change: Partial<Dialect>): void {
    this.dialects.set(model, { ...(this.dialects.get(model) ?? OPENAI_DIALECT), ...change });
  }
}
