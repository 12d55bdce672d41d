import { expect, it } from 'vitest';
import { editGraph } from '../../../../shared/engines/embedded/judge/edit-graph.ts';
import { ENTAILMENT_MODEL } from '../../../../shared/engines/embedded/judge/entailment.ts';
import { firstTokenOnly } from '../../../../shared/engines/embedded/judge/first-token-only.ts';
import { scalePerToken } from '../../../../shared/engines/embedded/judge/scale-per-token.ts';
import { trimAttention } from '../../../../shared/engines/embedded/judge/trim-attention.ts';
import { feedsOf } from '../../../../shared/engines/embedded/models/network.ts';
import { readModelFiles } from '../../../../shared/engines/embedded/models/model-files.ts';
import { InferenceSession, Tensor } from 'onnxruntime-node';

/** For a short input, and for one so long that its far positions share their vectors. */
async function logitsOf(weights: Uint8Array) {
  const session = await InferenceSession.create(weights, { intraOpNumThreads: 1, logSeverityLevel: 3 });
  const logits: number[] = [];
  for (const length of [9, 160]) {
    const inputs = feedsOf(Array.from({ length }, (_, at) => 1000 + 7 * at));
    const feeds = session.inputNames.map((name) => [name, new Tensor('int64', inputs[name]!, [1, length])]);
    logits.push(...((await session.run(Object.fromEntries(feeds))).logits!.data as Float32Array));
  }
  return logits;
}

it.each(Object.entries({ trimAttention, firstTokenOnly }))(
  "%s changes none of the entailment model's results",
  async (_, edit) => {
    const [weights] = await readModelFiles(ENTAILMENT_MODEL, { signal: new AbortController().signal });
    const [whole, shortened] = [editGraph(weights!, [scalePerToken]), editGraph(weights!, [scalePerToken, edit])];
    expect(shortened.length).not.toBe(whole.length);
    expect(await logitsOf(shortened)).toEqual((await logitsOf(whole)).map((logit) => expect.closeTo(logit, 1)));
  },
  120_000,
);
