import { CfnParameter, Stack, type App } from 'aws-cdk-lib';
import { Secret } from 'aws-cdk-lib/aws-secretsmanager';
import { Factline, type FactlineProps } from './factline.ts';
import { deploySettingsSchema } from './settings.ts';

/** The construct in a stack of its own, set up from the app's context: `cdk.json`, or `-c NAME=VALUE`. */
export function factlineStack(app: App): Stack {
  const context = (name: string): string | undefined => app.node.tryGetContext(name);
  const stack = new Stack(app, context('stack') ?? 'Factline');
  // A parameter lets the stack synthesize with no settings, and keeps it from being deployed without them.
  const ask = (name: string, description: string): string =>
    new CfnParameter(stack, name, { description, minLength: 1 }).valueAsString;

  const settings: Partial<FactlineProps> = Object.fromEntries(
    Object.entries(deploySettingsSchema.shape).map(([name, schema]) => {
      const value = context(name);
      return [name, typeof value !== 'string' || schema.safeParse(value).success ? value : fromText(value)];
    }),
  );
  const keyless = settings.bedrock || settings.baseUrl;
  const secret = context('secret') ?? (keyless ? undefined : ask('keyName', 'The name of the secret with the API key'));
  const byArn = secret?.startsWith('arn:');
  new Factline(stack, 'Factline', {
    ...settings,
    model: settings.model ?? ask('model', "The model's name"),
    secret:
      secret === undefined
        ? undefined
        : Secret[byArn ? 'fromSecretCompleteArn' : 'fromSecretNameV2'](stack, 'Key', secret),
    handlers: context('handlers'),
  });
  return stack;
}

/** `-c` gives every value as text. What is not JSON is left for the construct to refuse by name. */
function fromText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
