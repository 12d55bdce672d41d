import { z } from 'zod';

type Encode = (text: string) => number[];

/** After so many texts, or for a longer one, a tokenizer of the whole vocabulary is the quicker. */
const FEW = { texts: 16, characters: 200 };
/** The tokens that open, pad and close an input, and the one for the unknown. */
const SPECIAL_TOKENS = 4;

const unigramSchema = z.looseObject({
  model: z.looseObject({
    type: z.literal('Unigram'),
    vocab: z.custom<[piece: string, score: number][]>(Array.isArray),
  }),
});

/**
 * Gives a text's token ids, with none added. To index 250,000 pieces takes longer than to answer a question, so each of
 * the first few short texts gets a tokenizer of just the pieces that occur in it. The ids are the same.
 */
export async function loadTokenizer(json: string): Promise<Encode> {
  const { Tokenizer } = await import('@huggingface/tokenizers');
  const encoderOf = (settings: object): Encode => {
    const tokenizer = new Tokenizer(settings, {});
    return (text) => tokenizer.encode(text, { add_special_tokens: false }).ids;
  };
  const parsed: object = JSON.parse(json);
  const unigram = unigramSchema.safeParse(parsed).data;
  if (!unigram) return encoderOf(parsed);

  const { vocab } = unigram.model;
  const limitedTo = (ids: number[]): object => ({
    ...unigram,
    model: { ...unigram.model, vocab: ids.map((id) => vocab[id]) },
  });
  const special = [...Array(SPECIAL_TOKENS).keys()];
  const { normalizer } = new Tokenizer(limitedTo(special), {});
  let left = FEW.texts;
  let whole: Encode | undefined;
  return (text) => {
    if (whole || left-- <= 0 || text.length > FEW.characters) return (whole ??= encoderOf(unigram))(text);
    const spelt = `▁${(normalizer?.normalize(text) ?? text).replace(/\s/g, '▁')}`;
    const ids = [...special];
    for (let id = SPECIAL_TOKENS; id < vocab.length; id++) if (spelt.includes(vocab[id]![0])) ids.push(id);
    return encoderOf(limitedTo(ids))(text).map((id) => ids[id] ?? id);
  };
}
