import { Duration } from 'aws-cdk-lib';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import { Errors, JitterType, TaskInput, type RetryProps } from 'aws-cdk-lib/aws-stepfunctions';
import { LambdaInvoke, type LambdaInvokeProps } from 'aws-cdk-lib/aws-stepfunctions-tasks';
import type { Construct } from 'constructs';
import type { InputError, RunStoppedError, TransientError } from '../shared/errors.ts';

const FINAL: (InputError | RunStoppedError)['name'][] = ['InputError', 'RunStoppedError'];
const TRANSIENT: TransientError['name'] = 'TransientError';
const BACKOFF = { interval: Duration.seconds(2), maxDelay: Duration.minutes(2), jitterStrategy: JitterType.FULL };

/** The first rule that names an error decides. */
const RETRIES: RetryProps[] = [
  { errors: FINAL, maxAttempts: 0 },
  {
    errors: [
      'Lambda.TooManyRequestsException',
      'Lambda.ServiceException',
      'Lambda.AWSLambdaException',
      'Lambda.SdkClientException',
      'Lambda.ClientExecutionTimeoutException',
    ],
    maxAttempts: 30,
    ...BACKOFF,
  },
  { errors: [TRANSIENT], maxAttempts: 8, ...BACKOFF },
  // Timeouts, crashes and whatever else nobody foresaw.
  { errors: [Errors.ALL], maxAttempts: 2, ...BACKOFF },
];

/** A state that calls a function with the payload, under the retry rules that all of them share. */
export function invoke(
  scope: Construct,
  id: string,
  lambdaFunction: IFunction,
  payload: Record<string, unknown>,
  result: Pick<LambdaInvokeProps, 'resultPath' | 'outputPath' | 'comment'>,
): LambdaInvoke {
  const task = new LambdaInvoke(scope, id, {
    lambdaFunction,
    payload: TaskInput.fromObject(payload),
    payloadResponseOnly: true,
    retryOnServiceExceptions: false,
    ...result,
  });
  for (const rule of RETRIES) task.addRetry(rule);
  return task;
}
