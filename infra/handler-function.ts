import { Duration, RemovalPolicy, Stack, Validations } from 'aws-cdk-lib';
import { Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Architecture, Function, LoggingFormat, Runtime, type Code } from 'aws-cdk-lib/aws-lambda';
import { LogGroup, RetentionDays } from 'aws-cdk-lib/aws-logs';
import { Construct } from 'constructs';
import { SETTINGS_VARIABLE, type HandlerName } from '../functions/runtime/contract.ts';

interface HandlerProps {
  code: Code;
  settings: object;
  memoryMb?: number;
  timeout?: Duration;
}

/** One of the prebuilt handlers, with a role of its own that may do nothing yet but write its log. */
export function handlerFunction(parent: Construct, name: HandlerName, props: HandlerProps): Function {
  const scope = new Construct(parent, name);
  const logs = logGroup(scope);
  const role = new Role(scope, 'Role', { assumedBy: new ServicePrincipal('lambda.amazonaws.com') });
  logs.grantWrite(role);
  const lambda = new Function(scope, 'Function', {
    code: props.code,
    handler: `${name}.handler`,
    runtime: Runtime.NODEJS_24_X,
    architecture: Architecture.ARM_64,
    memorySize: props.memoryMb ?? 512,
    timeout: props.timeout ?? Duration.minutes(2),
    environment: { [SETTINGS_VARIABLE]: Stack.of(scope).toJsonString(props.settings) },
    loggingFormat: LoggingFormat.JSON,
    logGroup: logs,
    role,
  });
  Validations.of(scope).acknowledge(
    { id: 'AwsSolutions-L1', reason: 'Node.js 24 is the release with long-term support.' },
    { id: 'AwsSolutions-IAM5', reason: 'Jobs get their names after deployment, so grants end in a wildcard for them.' },
  );
  return lambda;
}

export function logGroup(scope: Construct): LogGroup {
  return new LogGroup(scope, 'Logs', { retention: RetentionDays.THREE_MONTHS, removalPolicy: RemovalPolicy.DESTROY });
}
