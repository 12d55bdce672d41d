import { describe, expect, it } from 'vitest';
import { agreementOf } from '../../shared/audit/calibration/agreement.ts';
import { parseLabels } from '../../shared/audit/calibration/labels.ts';
import { checkGate, parseLimits } from '../../shared/audit/gate.ts';
import { formatRate, metricsOf } from '../../shared/audit/metrics.ts';

describe('agreement', () => {
  function score(pairs: string[]) {
    const names = { s: 'supported', p: 'partial', u: 'unsupported', x: 'unjudged' };
    const rows = pairs.map(([label], id) => ({ id: String(id), claim: 'c', evidence: [], label: names[label] }));
    const judgements = pairs.map(([, verdict]) => ({
      verdict: names[verdict],
      confidence: 1,
      reason: '',
      evidence: [],
    }));
    return agreementOf({ name: 'set', rows, unlabelled: 0 }, judgements);
  }

  it('scores supported against the rest', () => {
    // Recall is 3/4 and 4/6. Agreement is 0.7, and by chance 0.4 × 0.5 + 0.6 × 0.5.
    const result = score(['ss', 'ss', 'ss', 'sp', 'us', 'ps', 'uu', 'up', 'pu', 'pp']);
    expect(result.balancedAccuracy).toBeCloseTo(70.833);
    expect(result.kappa).toBeCloseTo(0.4);
    expect(result.confusion.supported).toEqual({ supported: 3, partial: 1, unsupported: 0, unjudged: 0 });
    expect(result.disagreements.map(({ id }) => id)).toEqual(['3', '4', '5']);
  });

  it('counts a missing verdict against the judge', () => expect(score(['ss', 'ux']).balancedAccuracy).toBe(50));
  it('has no score for one-sided labels', () =>
    expect(score(['ss'])).toMatchObject({ balancedAccuracy: null, kappa: null }));
});

describe('labels', () => {
  const row = (rest: object) => JSON.stringify({ id: 'a', claim: 'c', evidence: ['e'], label: 'supported', ...rest });

  it('leaves out rows that have no label yet', () => {
    const set = parseLabels(
      'f',
      [row({ label: 'Partial ' }), '', row({ id: 2, label: null }), row({ id: 3, label: '' })].join('\r\n'),
    );
    expect([set.rows.map(({ label }) => label), set.unlabelled]).toEqual([['partial'], 2]);
  });

  it.each([
    [`${row({})}\n{`, 'f, line 2'],
    [row({ label: 'true' }), 'label'],
    [`${row({})}\n${row({})}`, 'used twice'],
  ])('names what is wrong with %s', (text, message) => expect(() => parseLabels('f', text)).toThrow(message));
});

describe('the gate', () => {
  const none = metricsOf([], []);
  const failures = (limits: string, metrics: object, contradictions = []) =>
    checkGate(parseLimits(limits), {
      metrics: { ...none, ...metrics },
      contradictions,
      counts: { unjudged: 0, unverifiable: 0, doubtful: 0 },
    }).failures;

  it('allows a rate at its limit, and takes a limit on recall as a floor', () => {
    const metrics = { hall: { count: 7, of: 100 }, recStrict: { count: 2, of: 5 } };
    expect(failures('hall=7, rec-strict=40%', metrics)).toEqual([]);
    expect(failures('hall=6.9,recStrict=41', metrics)).toEqual([
      'hall is 7.0%, over 6.9%',
      'recStrict is 40.0%, under 41%',
    ]);
  });

  it('fails a rate over nothing, except the uncited rate', () => {
    expect(formatRate(none.mis)).toBe('n/a');
    expect(failures('mis=2,unc=0', {})).toEqual(['mis could not be measured']);
  });

  it('counts contradictions', () => {
    expect(failures('contradictions=0', {}, [{ verdict: 'contradicts' }, { verdict: 'partial' }])).toEqual([
      'contradictions: 1, over 0',
    ]);
  });

  it.each(['', 'hall', 'hall=x', 'lies=2', 'hall=200'])('refuses "%s"', (text) =>
    expect(() => parseLimits(text)).toThrow('not a limit'),
  );
});
