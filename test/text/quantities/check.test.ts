import { describe, expect, it } from 'vitest';
import { checkQuantities, unsupportedQuantities } from '../../../shared/text/quantities/index.ts';

const missing = (claim: string, evidence: string, options = {}) =>
  unsupportedQuantities(claim, [evidence], options).map(({ text }) => text);

const unconfirmed = (claim: string, evidence: string, derivations: string[] = []) =>
  checkQuantities(claim, [evidence], derivations)
    .filter(({ status }) => status !== 'stated' && status !== 'implied')
    .map(({ quantity }) => quantity.text);

describe('the quantity check', () => {
  it.each([
    ['1.2 million users', '用户达120万'],
    ['$0.28', '28 cents'],
    ['$12 million', 'Year: 2023; Revenue ($M): 12'],
    ['$12 million', 'Metric: Revenue (in millions of dollars); 2023: 12; 2024: 15'],
    ['$12 million', 'Revenue (millions): $12'],
    ['$12,000', 'price_usd: 12000'],
    ['4.1%', 'Rate (%): 4.1'],
    ['4.1%', 'Growth %: 4.1'],
    ['25%', 'Share: 0.25'],
    ['30 seconds', 'Timeout in seconds: 30'],
    ['350万元', '单位：万元 项目: 保费; 金额: 350'],
    ['It scored 85.2.', 'Accuracy was 85.2%.'],
    ['15 minutes', 'The timeout is 900 seconds.'],
    ['10 GB', 'up to 10,240 MB'],
    ['5 MB', 'sizes of 5 and 10 MB'],
    ['5 million users', '5m users'],
    ['35 years old', 'She is 35.'],
    ['three years', '3 consecutive years'],
    ['12 months', 'for a year'],
    ['1 office', 'one office'],
    ['2,000 staff', '2000 staff'],
    ['sold 300 units', 'They sold Acme 300 of them'],
    ['Sales fell 5%', 'Change: -5%'],
    ['a 3x gain', 'three times faster'],
    ['in March 2024', 'on 2024-03-15'],
    ['in 2024', '2024年3月'],
    ['6月28 - 29日', '6月28日至29日'],

    ['in Q1 2024', 'in February 2024'],
    ['in the 1990s', 'in 1994'],
    ['on 4 March 2024', 'on 3/4/2024'],
    ['March 15, 2024', 'from March 15 to April 2, 2024'],
    ['at 3 pm', 'at 15:00'],
    ['from July to June', 'a July–June year'],
    ['in the 16th century', 'in 1570'],
    ['120万房贷', '背负120万房贷'],
    ['83%', 'a score of 83/100'],
    ['Python 3.8', 'runtime python3.8'],
    ['Python 3.8', 'Python versions 3.8 and 3.9'],
    ['Node.js 12', 'nodejs12.x'],
    ['version 2.1', 'v2.1'],
    ['RTX 4090', 'two RTX4090s'],
    ['the top-10 list', 'the top ten'],
    ['over 40 sites', 'more than 40 sites'],
    ['40+ sites', '40余家'],
    ['Requests over 6 MB fail', 'Payload limit: 6 MB'],
    ['up to 15 minutes', 'Timeout: 15 minutes'],
    ['Year 2020: 15', '2020: 15'],
  ])('finds "%s" exactly in "%s"', (claim, evidence) => {
    expect(checkQuantities(claim, [evidence]).filter(({ status }) => status !== 'stated')).toEqual([]);
  });

  it.each([
    ['5 MB', '5 GB'],
    ['$5', '€5'],
    ['$5', 'HK$5'],
    ['5%', '5 million'],
    ['5%', '5 percentage points'],
    ['5 million', '5 billion'],
    ['5万元', '5亿元'],
    ['5%', 'Rank: 5; Rate (%): 4.1'],
    ['$12', 'Revenue ($M): 12'],
    ['$12 billion', 'Revenue ($M): 12'],
    ['-5%', 'up 5%'],
    ['March 15, 2024', 'March 2024'],
    ['March 2024', 'in 2024'],
    ['March 2024', 'March 2023 and May 2024'],
    ['Q2 2024', 'Q1 2024'],
    ['3 pm', '3 am'],
    ['GPT-4', 'GPT-3 has 4 parts'],
    ['GPT-4', 'GPT-4o'],
    ['Python 3.10', 'Python 3.1'],
    ['Python 3.8', 'Python 3.9 is 3.8% faster'],
    ['Python 3.8', 'Python 3.9 and Ruby 3.8'],
    ['15', 'on March 15'],
    ['1,234,567', '1.2 million'],
    ['300', '304'],
    ['five', 'three offices'],
  ])('does not find "%s" in "%s"', (claim, evidence) => {
    expect(unconfirmed(claim, evidence)).toEqual([claim]);
  });

  it('does not let a count take the place of a measure', () => {
    expect(unconfirmed('5 million users', '$5 million')).toEqual(['5 million']);
    expect(unconfirmed('5 days', '5 people')).toEqual(['5 days']);
  });

  it.each([
    ['1.2 million', '1,234,567'],
    ['about 300', '287'],
    ['46%', '45.85%'],
    ['a third of them', '34% of them'],
    ['more than 40 reviews', 'a score of 8.5 from 54 reviews'],
    ['under $2 million', '$1.4 million'],
    ['超过40家', '43家'],
    ['before 1989', 'on August 19, 1988'],
    ['2020年之后', '2021年3月'],
  ])('allows "%s" from "%s", but not when exact', (claim, evidence) => {
    expect(missing(claim, evidence)).toEqual([]);
    expect(missing(claim, evidence, { exact: true })).toHaveLength(1);
  });

  it.each([
    ['more than 40 reviews', '40 reviews'],
    ['more than 40 reviews', 'a score of 85 from 38 reviews'],
    ['fewer than 40', 'more than 40'],
    ['less than 60%', 'over 50%'],
    ['more than 90 sites', 'more than 40 sites and 95 staff'],
    ['about 300', '200'],
    ['about 287', '289'],
    ['up to 20 GB', '10 GB'],
    ['at least 2 years', 'at least 3 years'],
    ['after May 2017', 'on January 26, 2017'],
  ])('refuses "%s" from "%s"', (claim, evidence) => {
    expect(unconfirmed(claim, evidence)).toHaveLength(1);
  });

  it('names the figure that the evidence has instead', () => {
    expect(checkQuantities('Memory is 512 MB.', ['In 2020 memory was 128 MB.'])).toMatchObject([
      { status: 'different', given: { text: '128 MB' } },
    ]);
  });
});

describe('derivations', () => {
  it.each([
    ['$1,000', 'It took 40 hours at $25 an hour.', '40 hours × $25 = $1,000'],
    ['£3,280', 'They sold 8,000 litres at 41 pence.', '8,000 litres × £0.41 = £3,280'],
    ['€1,400', 'It uses 5,000 kWh at 28 cents.', '5,000 × €0.28 = €1,400'],
  ])('works out %s from an amount and its price', (claim, given, derivation) => {
    expect(unconfirmed(claim, given, [derivation])).toEqual([]);
    expect(unconfirmed(claim, given.replace(/at (\$?)\d/, 'at $17'), [derivation])).toEqual([claim]);
  });

  const evidence =
    'Sales were $120 million, then $150 million; 30 of 40 shops grew, by 4% and 6.5%. Files take 512 MB and 2 GB.';
  const derive = (claim: string, ...derivations: string[]) => unconfirmed(claim, evidence, derivations);

  it.each([
    ['70 shops', '30 + 40 = 70'],
    ['$270 million', '$120 million + $150 million = $270 million'],
    ['$30 million', '150 million - 120 million = 30 million'],
    ['$30 million', '150 - 120 = 30'],
    ['25%', '(150 - 120) / 120 = 25%'],
    ['25%', '($150M − $120M) ÷ $120M × 100 = 25%'],
    ['25%', '150 / 120 - 1 = 25%'],
    ['25%', '(150 - 120) / 120 = 0.25 = 25%'],
    ['75%', '30/40 = 75%'],
    ['1.33 times', '40 / 30 ≈ 1.33'],
    ['2.5 percentage points', '6.5% - 4% = 2.5 percentage points'],
    ['2.5 percentage points', '6.5 - 4 = 2.5'],
    ['35 shops', '(30 + 40) / 2 = 35'],
    ['4x', '2 GB / 512 MB = 4x'],
    ['$6 million', '$150 million * 4% = $6 million'],
    ['96%', '100% - 4% = 96%'],
  ])('supports "%s" by %s', (claim, derivation) => {
    expect(derive(claim, derivation)).toEqual([]);
  });

  it.each([
    ['71', '30 + 40 = 71'],
    ['80', '30 + 50 = 80'],
    ['31', '30 + 1 = 31'],
    ['140', '40 + 100 = 140'],
    ['99', '99 = 99'],
    ['$30 billion', '150 - 120 = 30'],
    ['€270 million', '$120 million + $150 million = €270 million'],
    ['20%', '(150 - 120) / 120 = 20%'],
    ['70%', '30 + 40 = 70%'],
    ['70', '30 + (40 = 70'],
    ['70', '30 / (40 - 40) = 70'],
  ])('does not support "%s" by %s', (claim, derivation) => {
    expect(derive(claim, derivation)).toEqual([claim]);
  });

  it.each([
    ['$360', '$30 × 12 = $360', true],
    ['$100', '$5,200 / 52 = $100', true],
    ['$1,560', '$30 × 52 = $1,560', false],
    ['$62,400', '$5,200 × 12 = $62,400', false],
    ['$900', '$75 × 12 = $900', false],
    ['$80', '400 kWh × $0.20/kWh = $80', true],
  ])('takes a rate over another period or amount: %s by %s is %s', (claim, derivation, holds) => {
    const rates = 'Parking is $30 a month, and rent $5,200 a year. A key is $75. We used 400 kWh at $0.20/kWh.';
    expect(unconfirmed(claim, rates, [derivation])).toEqual(holds ? [] : [claim]);
  });

  it('lets a derivation build on an earlier one', () => {
    expect(derive('43%', '30 + 40 = 70', '30 / 70 = 43%')).toEqual([]);
  });
});

it('reads decimals that a transcript spells out', () => {
  const statusOf = (claim: string) => checkQuantities(claim, ['It weighs forty point oh six grams.'])[0]!.status;
  expect(['It weighs 40.06 grams.', 'It weighs 46.5 grams.'].map(statusOf)).toEqual(['stated', 'different']);
});
