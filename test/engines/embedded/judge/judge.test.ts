import { describe, expect, it, vi } from 'vitest';
import { FITTED } from '../../../../shared/engines/embedded/judge/fitted.ts';
import { embeddedJudge } from '../../../../shared/engines/embedded/judge/index.ts';
import { judgeWith } from '../../../../shared/engines/embedded/judge/judge-with.ts';

const ENTAILS = { entails: 4, neutral: -1, contradicts: -3 };
const NEUTRAL = { entails: 0, neutral: 1, contradicts: -3 };
const CONTRADICTS = { entails: -2, neutral: -1, contradicts: 4 };

const FLEET = 'Kelmar operates 14 electric ferries from the northern harbour.';
const FOG = 'Thick fog causes most cancellations in winter.';
const CAFE = 'Coffee is sold on deck.';

async function judge(text: string, evidence: string[], logits: typeof ENTAILS) {
  const score = vi.fn(async (_premise: string, _claim: string) => logits);
  const [judgement] = await judgeWith(score, FITTED)([{ text, evidence }]);
  return { ...judgement!, premise: score.mock.calls[0]?.[0], claim: score.mock.lastCall?.[1] };
}

describe('the verdict', () => {
  it('supports a rewording, and names only the passages that contribute', async () => {
    const judgement = await judge(
      'Kelmar has fourteen electric ferries, and fog causes cancellations.',
      [CAFE, FOG, FLEET],
      ENTAILS,
    );
    expect(judgement).toMatchObject({ verdict: 'supported', evidence: [1, 2] });
    expect(judgement.confidence).toBeGreaterThan(0.7);
  });

  it('refuses a changed figure even if the model accepts it, and gives both figures', async () => {
    expect(await judge(FLEET.replace('14', '17'), [CAFE, FLEET], ENTAILS)).toMatchObject({
      verdict: 'unsupported',
      reason: 'The evidence gives 14 where the claim has 17.',
      evidence: [1],
    });
  });

  it('refuses a swapped unit, which the model overlooks', async () => {
    expect(await judge('Each ferry stores 900 kW.', ['Each ferry stores 900 kWh.'], ENTAILS)).toMatchObject({
      verdict: 'unsupported',
      reason: 'The evidence gives 900 kWh where the claim has 900 kW.',
    });
  });

  it('lets the model decide a translation, with a low confidence', async () => {
    const [claim, evidence] = ['Die Fähren fallen im Winter oft wegen des Nebels aus.', [FOG]];
    expect(await judge(claim, evidence, ENTAILS)).toMatchObject({ verdict: 'supported', confidence: 0.6 });
    expect((await judge(claim, evidence, NEUTRAL)).verdict).not.toBe('supported');
  });

  it('does not support an added date', async () => {
    const { verdict, reason } = await judge(`Since 2019, ${FLEET}`, [FLEET], ENTAILS);
    expect([verdict, reason]).toEqual(['partial', 'The evidence does not give 2019.']);
  });

  it('refuses a bound that no figure of the evidence could meet', async () => {
    const { reason } = await judge('Thick fog causes more than 300 cancellations in winter.', [FOG], ENTAILS);
    expect(reason).toBe('The evidence does not give 300.');
  });

  it('refuses a ceiling that the evidence does not reach', async () => {
    const evidence = ['The ferry sails at dawn with 256 seats taken.'];
    const { verdict, reason } = await judge('The ferry carries up to 556 commuters at dawn.', evidence, ENTAILS);
    expect([verdict === 'supported', reason]).toEqual([false, expect.stringContaining('556')]);
  });

  it('offers no rival that measures something else', async () => {
    const evidence = ['A new ramp would cost €90,000.', 'Insurance is arranged by the port.'];
    expect(await judge('Insurance premiums would fall by €12,000.', evidence, NEUTRAL)).toMatchObject({
      verdict: 'unsupported',
      figures: [{ text: '€12,000', rival: undefined }],
    });
  });

  it.each([
    [
      'the fare of the same thing',
      'On the winter ferry a small car costs €14.',
      'On the winter ferry a bicycle is €3, while each small car costs €22.',
      '€22',
    ],
    [
      'no other label',
      'Order No. 39 closed the northern harbour.',
      'Order No. 41 closed the northern harbour.',
      undefined,
    ],
    [
      'no lone figure for one end of a range',
      'The crossing takes 20 to 35 minutes in winter.',
      'The crossing takes 50 minutes in winter.',
      undefined,
    ],
  ])('offers as a rival %s', async (_, claim, evidence, rival) => {
    const { verdict, figures } = await judge(claim, [evidence], NEUTRAL);
    expect(verdict).not.toBe('supported');
    expect(figures?.at(-1)).toEqual({ text: expect.any(String), rival });
  });

  it("lets the model's inner states tip a close call", async () => {
    const claim = 'Kelmar runs electric ferries from its northern base.';
    const leaning = (sign: number) => ({
      ...NEUTRAL,
      states: FITTED.states.slice(1).map((weight) => 5 * sign * weight),
    });
    expect((await judge(claim, [FLEET], leaning(1))).verdict).toBe('supported');
    expect((await judge(claim, [FLEET], leaning(-1))).verdict).not.toBe('supported');
  });

  it("takes another page's word on the claim's subject, if that page names it", async () => {
    const evidence = ['Kelmar › Kelmar operates ferries.', `Shipping news › ${FLEET}`];
    expect((await judge(FLEET, evidence, ENTAILS)).verdict).toBe('supported');
  });

  it('supports a comparison that follows', async () => {
    expect((await judge('Kelmar operates more than 10 electric ferries.', [FLEET], ENTAILS)).verdict).toBe('supported');
  });

  it.each([
    ['a negation', 'Thick fog never causes most cancellations in winter.', ENTAILS, /negation/],
    ['a contradiction', 'Thick fog causes few cancellations in winter.', CONTRADICTS, /otherwise/],
    ['another name', 'Thick fog causes most Torvin cancellations in winter.', NEUTRAL, /mention Torvin/],
  ])('refuses %s, though nearly every word is there', async (_, claim, logits, reason) => {
    const judgement = await judge(claim, [FOG], logits);
    expect(judgement.verdict).not.toBe('supported');
    expect(judgement.reason).toMatch(reason);
  });

  it('finds an invention unsupported, with no evidence', async () => {
    const judgement = await judge(
      'Kelmar was fined by regulators after an inquiry into falsified safety records.',
      [FLEET],
      NEUTRAL,
    );
    expect(judgement).toMatchObject({ verdict: 'unsupported', evidence: [] });
    expect(judgement.confidence).toBeGreaterThan(0.7);
  });

  it('is never sure of a conclusion drawn from a table', async () => {
    const rows = ['Operator: Kelmar; Ferries: 14; Routes: 3', 'Operator: Torvin; Ferries: 9; Routes: 4'];
    expect(
      (await judge('Kelmar has easily the largest and most modern fleet.', rows, NEUTRAL)).confidence,
    ).toBeLessThan(0.7);
  });
});

describe('what the model reads', () => {
  it('is one sentence, if that has every word of the claim', async () => {
    expect((await judge('Fog causes cancellations.', [`${CAFE} ${FOG} ${FLEET}`], ENTAILS)).premise).toBe(FOG);
  });

  it('spells a figure alike on both sides', async () => {
    expect(await judge('Fares were down 3.5% in Q2 2025.', ['Fares in 2Q25: (3.5)%'], ENTAILS)).toMatchObject({
      premise: 'Fares in 2Q25: -3.5%',
      claim: 'Fares were down 3.5% in 2Q25.',
    });
  });

  it('is short, in the order of the evidence, and without repeats', async () => {
    const filler = Array.from({ length: 60 }, (_, index) => `Route ${index} has ferries that sail at dawn.`);
    const { premise } = await judge(
      'Kelmar ferries suffer thick fog cancellations in winter.',
      [FLEET, ...filler, FOG, FOG],
      ENTAILS,
    );
    expect(premise).toMatch(/^Kelmar operates .{0,800} in winter\.$/);
    expect(premise!.split(FOG)).toHaveLength(2);
  });
});

describe('embeddedJudge', () => {
  const options = { modelDir: 'no-such-folder', signal: new AbortController().signal };

  it('needs no model until a claim has evidence, and then fails rather than judge without it', async () => {
    const judgeAll = embeddedJudge(options).claims;
    expect(await judgeAll([{ text: FOG, evidence: [' '] }])).toMatchObject([{ verdict: 'unsupported' }]);
    await expect(judgeAll([{ text: FOG, evidence: [FOG] }])).rejects.toThrow(/no-such-folder has no/);
  });

  it('stops when the run is cancelled', async () => {
    const judgeAll = embeddedJudge({ ...options, signal: AbortSignal.abort(new Error('Cancelled')) }).claims;
    await expect(judgeAll([{ text: FOG, evidence: [FLEET] }])).rejects.toThrow('Cancelled');
  });
});
