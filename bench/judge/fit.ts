// Fits the embedded judge's weights and writes them into the source: npx tsx bench/judge/fit.ts DATA
import type { LabelledRow, LabelSet } from '../../shared/audit/calibration/labels.ts';
import { passagesFor } from '../../shared/audit/retrieval.ts';
import type { Scorer } from '../../shared/engines/embedded/judge/entailment.ts';
import { featuresOf, type Features, shiftBy } from '../../shared/engines/embedded/judge/features.ts';
import { judgeWith } from '../../shared/engines/embedded/judge/judge-with.ts';
import { observe, survey } from '../../shared/engines/embedded/judge/observe.ts';
import type { Weights } from '../../shared/engines/embedded/judge/verdict.ts';
import { groupBy, mean } from '../../shared/text/collections.ts';
import { cachedScorer } from './cached-scorer.ts';
import { labelledSets, TABLE_SET } from './labelled-sets.ts';
import { fitLogistic, type Example } from './logistic.ts';
import { meanAccuracy, measure } from './measure.ts';
import { writeFitted } from './write-fitted.ts';

/** The inner states are 768 numbers for 1,600 rows, so they are held far closer to zero. */
const PENALTY = { features: 4, states: 2500 };

interface Row {
  set: string;
  label: LabelledRow['label'];
  features: Features;
  states: number[];
}

async function observeAll(sets: LabelSet[], score: Scorer): Promise<Row[]> {
  const observed: Row[] = [];
  for (const { name, rows } of sets) {
    console.error(`Reading ${name}`);
    for (const { claim, evidence, label } of rows) {
      const seen = survey({ text: claim, evidence: passagesFor(claim, evidence) });
      const observation = seen && (await observe(seen, score));
      if (observation)
        observed.push({ set: name, label, features: featuresOf(observation), states: observation.states! });
    }
  }
  return observed;
}

/** Each side of each set counts the same, as it does in the mean balanced accuracy. */
function balanced(rows: Row[], wanted: Row['label']): Example[] {
  const groups = groupBy(rows, ({ set, label }) => `${set} ${label === wanted}`);
  return [...groups.values()].flatMap((group) =>
    group.map(({ features, states, label }) => ({
      values: [...Object.values(features), ...states],
      outcome: label === wanted,
      weight: rows.length / groups.size / group.length,
    })),
  );
}

function fit(rows: Row[]): Weights {
  const setsWithPartial = new Set(rows.filter(({ label }) => label === 'partial').map(({ set }) => set));
  const refused = rows.filter(({ set, label }) => label !== 'supported' && setsWithPartial.has(set));
  const names = Object.keys(rows[0]!.features);
  const named = (weights: number[]): Features => Object.fromEntries(names.map((name, at) => [name, weights[at]!]));
  const penalties = [...names.map(() => PENALTY.features), ...rows[0]!.states.map(() => PENALTY.states)];
  const weights = fitLogistic(balanced(rows, 'supported'), penalties);
  const ofStates = weights.slice(names.length);
  // A claim that the model has not read is weighed as if its states were the usual ones.
  const usual = Number(mean(rows.map(({ states }) => shiftBy(states, [0, ...ofStates]))).toFixed(3));
  const stateless = refused.map((row) => ({ ...row, states: [] }));
  return {
    supported: { ...named(weights), bias: Number((weights[0]! + usual).toFixed(3)) },
    partial: named(fitLogistic(balanced(stateless, 'partial'), PENALTY.features)),
    states: [-usual, ...ofStates],
  };
}

const [data = ''] = process.argv.slice(2);
const prose = (side: 'fit' | 'held-out'): LabelSet[] =>
  labelledSets(data, side).filter(({ name }) => name !== TABLE_SET);
if (prose('fit').length === 0)
  throw new Error('Name a folder that holds labels/wice.jsonl and the other labelled sets.');

const score = cachedScorer();
const weights = fit(await observeAll(prose('fit'), score));
const measured = await measure(judgeWith(score, weights), prose('held-out'));
console.table(measured);
const fitted = { accuracy: Number(meanAccuracy(measured).toFixed(1)), ...weights };
await writeFitted('fitted.ts', 'fit.ts', 'FITTED', fitted);
