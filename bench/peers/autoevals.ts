import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { OpenAI, type ClientOptions } from 'openai';
import { Agent, fetch } from 'undici';
import { z } from 'zod';
import { installed, TO_STDERR, verdictsSchema, type Peer } from './peer.ts';

/** The last two shape the requests that autoevals sends. */
const PACKAGES = ['autoevals@0.3.0', 'openai@6.49.0', 'zod@4.6.7'];
const DAY_MS = 86_400_000;

const scoreSchema = z.object({ metadata: z.object({ faithfulness: verdictsSchema }) });

export async function autoevals(): Promise<Peer> {
  const folder = await installed('autoevals', PACKAGES.join('\n'), (prefix) => {
    const flags = ['--prefix', prefix, '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
    execFileSync('npm', ['install', ...flags, ...PACKAGES], TO_STDERR);
  });
  const library: { Faithfulness: (args: object) => Promise<unknown> } = createRequire(join(folder, 'package.json'))(
    'autoevals',
  );

  return {
    name: 'autoevals',
    async faithfulness({ question, answer, contexts }, { model, baseUrl, apiKey }) {
      // One call judges every statement, which can outlast the five minutes of Node's own fetch.
      const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
      const transport = { fetch, fetchOptions: { dispatcher } } as unknown as ClientOptions;
      const client = new OpenAI({ ...transport, baseURL: baseUrl, apiKey, timeout: DAY_MS });
      const score = await library.Faithfulness({ input: question, output: answer, context: contexts, model, client });
      return scoreSchema.parse(score).metadata.faithfulness;
    },
  };
}
