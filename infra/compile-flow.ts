import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import {
  Choice,
  Condition,
  DistributedMap,
  JsonPath,
  S3JsonItemReader,
  type IChainable,
  type TaskStateBase,
} from 'aws-cdk-lib/aws-stepfunctions';
import type { Construct } from 'constructs';
import { workListKey, type Step } from '../shared/flows/flow.ts';
import { invoke } from './tasks.ts';

export type StepOutline = Pick<Step, 'kind' | 'name' | 'label'>;

export interface CompileOptions {
  /** Runs the step that its payload names. */
  worker: IFunction;
  scratchBucket: IBucket;
  /** How many items of a step are worked on at once. */
  concurrency: number;
  /** Where the flow goes when it ends, with its summary at `$.outcome`. */
  onEnd: IChainable;
  /** Where it goes when a step fails for good, with the error at `$.failure`. */
  onFailure: IChainable;
}

/** Turns a flow's steps into states, and returns the first. Their input is `{ run, scratch }`. */
export function compileFlow(scope: Construct, steps: StepOutline[], options: CompileOptions): IChainable {
  const { worker, scratchBucket, concurrency, onEnd, onFailure } = options;
  const run = JsonPath.objectAt('$.run');
  const guarded = <State extends TaskStateBase | DistributedMap>(state: State): State => {
    state.addCatch(onFailure, { resultPath: '$.failure' });
    return state;
  };
  const end = guarded(invoke(scope, 'Read result', worker, { run }, { resultPath: '$.outcome' })).next(onEnd);

  function single({ name, label }: StepOutline, next: IChainable): IChainable {
    const task = invoke(scope, name, worker, { run, step: name }, { comment: label, resultPath: '$.step' });
    const choice = new Choice(scope, `${name}: done?`).when(Condition.booleanEquals('$.step.done', true), end);
    return guarded(task).next(choice.otherwise(next));
  }

  function fanOut({ name, label }: StepOutline, next: IChainable): IChainable {
    const key = JsonPath.format(`{}${workListKey(name)}`, JsonPath.stringAt('$.scratch'));
    const map = new DistributedMap(scope, name, {
      comment: label,
      maxConcurrency: concurrency,
      itemReader: new S3JsonItemReader({ bucket: scratchBucket, key }),
      itemSelector: { run, item: JsonPath.numberAt('$$.Map.Item.Value.item') },
      resultPath: JsonPath.DISCARD,
    });
    // An item's own output is `{}`, so that even 80,000 of them fit in a state's 256 KiB.
    map.itemProcessor(
      invoke(scope, `${name}: item`, worker, { run, step: name, item: JsonPath.numberAt('$.item') }, {}),
    );
    return guarded(map).next(next);
  }

  return steps.reduceRight<IChainable>((next, step) => (step.kind === 'single' ? single : fanOut)(step, next), end);
}
