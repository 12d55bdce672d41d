import { SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { mockClient } from 'aws-sdk-client-mock';
import { beforeEach, expect, it } from 'vitest';
import { apiKey, forgetApiKey } from '../../functions/runtime/api-key.ts';

const secrets = mockClient(SecretsManagerClient);

beforeEach(() => {
  secrets.reset();
  forgetApiKey();
});

it.each(['sk-1', 'sk-1\n', '{"OPENAI_API_KEY":"sk-1 "}'])('finds the key in %j, and asks only once', async (text) => {
  secrets.resolves({ SecretString: text });
  expect([await apiKey('name'), await apiKey('name')]).toEqual(['sk-1', 'sk-1']);
  expect(secrets.calls()).toHaveLength(1);
});

it.each(['', '{"a":"sk-1","b":"sk-2"}', '{key: sk-1}'])('refuses %j without quoting it', async (text) => {
  secrets.resolves({ SecretString: text });
  await expect(apiKey('name')).rejects.toThrow(
    /^The secret name must hold the API key alone, or as its only JSON value.$/,
  );
});
