import { z } from 'zod';
import { RunStoppedError } from '../../shared/errors.ts';
import { CLIENT_CONFIG } from '../../shared/stores/aws/client-config.ts';

const REUSE_MS = 5 * 60_000;

let known: { key: string; until: number } | undefined;

/** The key in a Secrets Manager secret, which is read again every few minutes so that it can be rotated. */
export async function apiKey(secretId: string): Promise<string> {
  if (!known || known.until < Date.now()) known = { key: await readKey(secretId), until: Date.now() + REUSE_MS };
  return known.key;
}

/** After a key is refused, the next run must not go on using it. */
export function forgetApiKey(): void {
  known = undefined;
}

async function readKey(secretId: string): Promise<string> {
  const { GetSecretValueCommand, SecretsManagerClient } = await import('@aws-sdk/client-secrets-manager');
  const reply = await new SecretsManagerClient(CLIENT_CONFIG).send(new GetSecretValueCommand({ SecretId: secretId }));
  const key = keyIn(reply.SecretString?.trim() ?? '');
  if (!key) throw new RunStoppedError(`The secret ${secretId} must hold the API key alone, or as its only JSON value.`);
  return key;
}

/** The console stores a secret as a JSON object unless it is told otherwise. */
function keyIn(secret: string): string | undefined {
  if (!secret.startsWith('{')) return secret;
  try {
    return z.tuple([z.string().trim()]).parse(Object.values(JSON.parse(secret)))[0];
  } catch {
    // The parser's own message would quote the secret.
    return undefined;
  }
}
