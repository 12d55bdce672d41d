import { mean, sum } from '../../shared/text/collections.ts';
import type { RankingCase, Wanted } from './cases.ts';

type SignalWeights = Record<string, number>;

/** The weights that a penalty pulls towards, and how hard. */
export interface FitPrior {
  weights: SignalWeights;
  penalty: number;
}

const ROUNDS = 150;
const [STEP, MOMENTUM] = [0.04, 0.88];
/** So few labels would give some signals a sign that makes no sense. Only likeness to the task's theme may count against. */
const MAY_BE_NEGATIVE = 'taskMeaning';

/** A case as arrays, since every round reads all of it. */
interface Problem {
  /** For each query, each candidate's signals. */
  lists: number[][][];
  /** For each thing wanted, the candidates that say it. */
  wanted: { weight: number; hits: [query: number, candidate: number][] }[];
}

/** Weights under which each wanted fact is likeliest to be a query's answer, by gradient ascent with an L2 penalty. */
export function fitWeights(cases: RankingCase[], prior: FitPrior): SignalWeights {
  const names = Object.keys(cases[0]!.found.candidates[0]![0]!.signals);
  const problems = cases.map((one) => problemOf(one, names));
  const [weights, speeds] = [names.map(() => 0), names.map(() => 0)];
  for (let round = 0; round < ROUNDS; round++) {
    const slopes = problems.map((problem) => slopeOf(problem, weights));
    for (const [at, name] of names.entries()) {
      const pull = prior.penalty * (weights[at]! - (prior.weights[name] ?? 0));
      speeds[at] = MOMENTUM * speeds[at]! + mean(slopes.map((slope) => slope[at]!)) - pull;
      weights[at]! += STEP * speeds[at];
      if (weights[at]! < 0 && name !== MAY_BE_NEGATIVE) weights[at] = speeds[at] = 0;
    }
  }
  return Object.fromEntries(names.map((name, at) => [name, Number(weights[at]!.toFixed(2))]));
}

function problemOf({ found: { candidates }, wanted }: RankingCase, names: string[]): Problem {
  const hitsOf = ({ facts, query: own }: Wanted): [number, number][] =>
    candidates.flatMap((list, query) =>
      list.flatMap(({ group }, at): [number, number][] =>
        (own ?? query) === query && facts.has(group[0]!) ? [[query, at]] : [],
      ),
    );
  return {
    lists: candidates.map((list) => list.map(({ signals }) => names.map((name) => signals[name]!))),
    wanted: wanted.map((one) => ({ weight: one.weight, hits: hitsOf(one) })),
  };
}

function slopeOf({ lists, wanted }: Problem, weights: number[]): number[] {
  const chances = lists.map((list) => {
    const odds = list.map((signals) => Math.exp(signals.reduce((total, value, at) => total + value * weights[at]!, 0)));
    const total = sum(odds);
    return odds.map((value) => value / total);
  });
  const expected = lists.map((list, query) =>
    weights.map((_, at) => list.reduce((total, signals, one) => total + chances[query]![one]! * signals[at]!, 0)),
  );
  const slope = weights.map(() => 0);
  for (const { weight, hits } of wanted) {
    const total = sum(hits.map(([query, one]) => chances[query]![one]!));
    for (const [query, one] of hits) {
      const share = (weight * chances[query]![one]!) / total;
      lists[query]![one]!.forEach((value, at) => (slope[at]! += share * (value - expected[query]![at]!)));
    }
  }
  return slope;
}
