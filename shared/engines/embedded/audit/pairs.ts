import type { Consistency } from '../../audit-tasks.ts';
import type { OfferedFact } from '../../writing-tasks.ts';
import { compare } from '../writing/compare.ts';

/** The writer's test of two sources: the same statement, but for a figure or a negation. */
export function judgePair([a, b]: [string, string]): Consistency {
  return compare(asFact(a), asFact(b)) === 'conflict'
    ? { verdict: 'contradicts', confidence: 0.8, reason: 'They say the same, but for a figure or a negation.' }
    : { verdict: 'consistent', confidence: 0.7, reason: '' };
}

function asFact(text: string): OfferedFact {
  return {
    text,
    source: { id: '', title: '', offset: 0 },
    salience: 0,
    essential: false,
    standing: 'current',
    rivals: [],
  };
}
