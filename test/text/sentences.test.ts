import { describe, expect, it } from 'vitest';
import { splitSentences } from '../../shared/text/sentences.ts';

const split = (text) => splitSentences(text).map(({ start, end }) => text.slice(start, end));

describe('splitSentences', () => {
  it.each([
    [['Dr. Watt paid 3.5 million to the U.S. Treasury.', 'It was late.']],
    [['J. R. R. Tolkien wrote it, e.g. Part 2.', 'See Fig. 3 and No. 4.']],
    [['Sales rose in the U.S.', 'The rest were flat.']],
    [['Pallets go to Zone B.', 'Drivers wait outside.']],
    [['The call took 5 ms.', 'Reads are faster.']],
    [['Acme Inc. Europe grew.', 'iPhone sales fell.']],
    [['Read [the guide. Really](https://a.example/x.html?a=1) first.', 'Then run `a. B` once.']],
    [['It works\\.', 'Version 2\\.1 does too\\.']],
    [['**Costs fell.**', 'Prices rose.[1][2]', 'Margins grew. [3]', '"Why?" she asked.']],
    [['It fell. {{CITE:f1}}', 'It rose.']],
    [['Am 3. Oktober stieg der Preis z.B. um 5 Prozent, z. B. Gas.', 'Danach fiel er.']],
    [['A wrapped\nsentence goes on.', 'Another one.']],
  ])('splits %j', (sentences) => {
    expect(split(sentences.join(' '))).toEqual(sentences);
  });

  it('splits Chinese and Japanese, but not at an exclamation quoted mid-sentence', () => {
    const sentences = ['价格为3.5万元。', '他说：“太贵了！”', '观众高喊“加油！”的声音很大。', '売上は増えた。'];
    expect(split(sentences.join(''))).toEqual(sentences);
  });

  it('ends a sentence at a blank line and at an excerpt join', () => {
    expect(split('No stop\n\nCut off [...] and more.')).toEqual(['No stop', 'Cut off', 'and more.']);
  });

  it('cuts a run-on at its clauses and loses nothing', () => {
    const text = `${'one more clause, '.repeat(300)}end.`;
    const pieces = split(text);
    expect(pieces.join(' ')).toBe(text);
    expect(pieces.slice(0, -1).every((piece) => piece.endsWith(',') && piece.length < 1200)).toBe(true);
  });

  it('never cuts a character in half', () => {
    expect(split(`a${'😀'.repeat(2000)}`).some((piece) => /\p{Cs}/u.test(piece))).toBe(false);
  });
});
