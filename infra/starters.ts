import { TimeZone } from 'aws-cdk-lib';
import type { Alarm } from 'aws-cdk-lib/aws-cloudwatch';
import { Rule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction } from 'aws-cdk-lib/aws-events-targets';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import { Schedule, ScheduleExpression, ScheduleTargetInput } from 'aws-cdk-lib/aws-scheduler';
import { StepFunctionsStartExecution } from 'aws-cdk-lib/aws-scheduler-targets';
import type { IStateMachine } from 'aws-cdk-lib/aws-stepfunctions';
import type { Construct } from 'constructs';
import { FOLDERS } from '../shared/stores/aws/layout.ts';
import { alarmOnAny } from './alarm.ts';
import type { ReportSchedule } from './settings.ts';

/** Sends changes of the inputs to the trigger. The alarm tells of one that it could not act on. */
export function watchInputs(scope: Construct, bucket: IBucket, trigger: IFunction): Alarm {
  const watch = (id: string, detailType: string, detail?: object): Rule =>
    new Rule(scope, id, {
      eventPattern: {
        source: ['aws.s3'],
        detailType: [detailType],
        detail: {
          bucket: { name: [bucket.bucketName] },
          object: { key: Object.values(FOLDERS).map(({ input }) => ({ prefix: input })) },
          ...detail,
        },
      },
      targets: [new LambdaFunction(trigger)],
    });
  watch('InputAdded', 'Object Created');
  // Versions are deleted for good when they expire, and when their report is deleted. Neither calls for a run.
  watch('InputRemoved', 'Object Deleted', { 'deletion-type': ['Delete Marker Created'] });

  const dropped = trigger.metric('AsyncEventsDropped', { statistic: 'Sum' });
  return alarmOnAny(scope, 'DroppedChanges', dropped, "A change to a bundle started no run. See the trigger's log.");
}

export function scheduleReport(scope: Construct, machine: IStateMachine, name: string, when: ReportSchedule): Schedule {
  return new Schedule(scope, `Schedule ${name}`, {
    schedule: ScheduleExpression.expression(`cron(${when.cron})`, TimeZone.of(when.timeZone ?? 'UTC')),
    target: new StepFunctionsStartExecution(machine, { input: ScheduleTargetInput.fromObject({ name }) }),
  });
}
