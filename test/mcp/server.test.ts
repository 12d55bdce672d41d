import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { askAnswers } from '../../testkit/ask-answers.ts';
import { auditAnswers } from '../../testkit/audit-answers.ts';
import { fixAnswers } from '../../testkit/fix-answers.ts';
import { mcpClient, PROTOCOLS } from '../../testkit/mcp-client.ts';
import { sharedFolder } from '../../testkit/scratch-folder.ts';
import { startStandIn } from '../../testkit/stand-in.ts';
import { writingAnswers } from '../../testkit/writing-answers.ts';
import { edited, FERRY_TASK, ferries, urlOf } from '../support/ferry-bundle.ts';
import { factline } from '../support/run-cli.ts';

const { sources } = ferries();
const DRAFT = `# Ferries

Fuel for the Skerry ferries cost £910,000 over the year [1].

Crew wages on the ferries cost £1.9 million [1].

## References

[1] ${urlOf('accounts')}`;

const home = sharedFolder();
const [root, outside] = [join(home, 'root'), join(home, 'root-two')];
for (const folder of [root, outside]) mkdirSync(folder);
const SERVER = [process.execPath, '--import', 'tsx', 'cli/main.ts', 'mcp', '--root', root];

/** While `held` is set, the judge does not answer until it is released. */
let held: { reached(request: { closed: Promise<unknown> }): void; released: Promise<void> } | undefined;
function holdJudge() {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  const reached = new Promise<{ closed: Promise<unknown> }>((resolve) => (held = { reached: resolve, released }));
  onTestFinished(() => release());
  return { reached, release };
}
const paths: string[] = [];
const standIn = await startStandIn({
  route: ({ url }) => void paths.push(url!),
  intercept(body, response) {
    if (body.response_format?.json_schema?.name === 'judge_claims') held?.reached({ closed: once(response, 'close') });
  },
  answerers: {
    ...writingAnswers,
    ...auditAnswers,
    ...askAnswers,
    ...fixAnswers,
    async judge_claims(message) {
      await held?.released;
      return auditAnswers.judge_claims!(message);
    },
  },
});
afterAll(() => standIn.close());
const MODEL = ['--model', 'stand-in', '--base-url', standIn.baseUrl];

function serving(flags: string[], protocol?: (typeof PROTOCOLS)[number]) {
  const server = {} as Awaited<ReturnType<typeof mcpClient>>;
  beforeAll(async () => void Object.assign(server, await mcpClient([...SERVER, ...flags], protocol)));
  afterAll(() => server.client.close());
  return server;
}

describe.each(PROTOCOLS)('a client of %s', (protocol) => {
  const server = serving(MODEL, protocol);

  test('gets back the claims to mend for a draft and sources given inline, with progress', async () => {
    expect(server.client.getNegotiatedProtocolVersion()).toBe(protocol);
    const [before, steps] = [readdirSync(root), [] as { progress: number; message?: string }[]];
    const result = await server.call('audit', { draft: DRAFT, sources }, { onprogress: (step) => steps.push(step) });
    expect(result).toMatchObject({ state: 'done', claims: { supported: 1 }, more: 0, files: [] });
    expect(result.toMend).toMatchObject([
      {
        line: 5,
        text: expect.stringContaining('£1.9'),
        evidence: { source: urlOf('accounts'), quote: expect.stringContaining('£1.6') },
      },
    ]);
    expect(readdirSync(root)).toEqual(before);
    expect(steps.map(({ message }) => message)).toContain('Reading sources');
    expect(steps.map(({ progress }) => progress)).toEqual(steps.map((_, at) => at + 1));
  });

  test('cancels a call, which stops its request to the model', async () => {
    const [judge, stop] = [holdJudge(), new AbortController()];
    const input = { draft: DRAFT, sources, out: `cancelled-${protocol}` };
    const call = server.once('audit', input, { signal: stop.signal });
    const { closed } = await judge.reached;
    stop.abort();
    await expect(call).rejects.toThrow();
    await closed;
    expect(existsSync(join(root, input.out, 'audit.json'))).toBe(false);

    judge.release();
    expect((await server.call('audit', input)).files).toContain(`${input.out}/audit.json`);
  });
});

describe('the tools', () => {
  const server = serving(MODEL);

  test('write, update and ask', async () => {
    const first = await server.call('write', { sources, task: FERRY_TASK, out: 'reports/ferries' });
    expect(first).toMatchObject({ edition: 1, inputs: { read: 3 }, opening: expect.stringContaining('## Summary') });
    expect(first.files).toContain('reports/ferries/report.md');

    const changed = ferries(edited('accounts', '910,000', '930,000')).sources;
    expect(await server.call('update', { sources: changed, out: 'reports/ferries' })).toMatchObject({ edition: 2 });
    const { citations } = await server.call('ask', { dir: 'reports/ferries', question: 'What did fuel cost?' });
    expect(citations[0].quote).toContain('£930,000');
  });

  test('fix returns the mended draft, or with a folder leaves it there', async () => {
    const mended = DRAFT.replace('£1.9', '£1.6');
    expect(await server.call('fix', { draft: DRAFT, sources })).toMatchObject({
      fixes: [{ line: 5, action: 'correct', evidence: { source: urlOf('accounts') } }],
      markdown: mended,
    });
    expect(await server.call('fix', { draft: DRAFT, sources, out: 'mended' })).not.toHaveProperty('markdown');
    expect(readFileSync(join(root, 'mended/fixed.md'), 'utf8')).toBe(mended);
  });

  test('cut a long list short, and keep what is wrong', async () => {
    mkdirSync(join(root, 'many'));
    for (let n = 0; n < 30; n++) writeFileSync(join(root, `many/${n}.md`), `Pier ${n} has ${n * 7} berths for boats.`);
    writeFileSync(join(root, 'many/zz.pdf'), '%PDF-1.4 torn');
    const result = await server.call('sources', { sources: 'many', limit: 5 });
    expect(result).toMatchObject({
      read: 30,
      more: 26,
      sources: { length: 5, 0: { location: 'zz.pdf', status: 'failed' } },
    });
  });

  test.each(['model', 'baseUrl', 'apiKey', 'maxCostUsd', 'allowHosts', 'modelDir'])('take no %s', async (name) => {
    await expect(server.call('audit', { draft: DRAFT, sources, [name]: 'x' })).rejects.toThrow(name);
    await expect(server.call('write', { sources, out: 'no', settings: { [name]: 'x' } })).rejects.toThrow(name);
  });

  test('fetch no private host', async () => {
    const draft = DRAFT.replace(urlOf('accounts'), `${standIn.baseUrl}/page`);
    const outcome = await server.call('audit', { draft }).then(JSON.stringify, String);
    expect(outcome).toContain('--allow-host');
    expect(paths).not.toContain('/v1/page');
  });

  test.each([
    ['audit', { sources }, 'either "report" or "draft"'],
    ['write', { out: 'none', task: 'Why?' }, 'Give "sources"'],
    ['ask', { dir: 'none' }, 'question'],
    ['ask', { job: 'ask-99' }, 'no job ask-99'],
  ])('%s says what is wrong with its arguments', async (name, input, message) => {
    await expect(server.call(name, input)).rejects.toThrow(message);
  });

  describe('keep to the root', () => {
    beforeAll(() => {
      writeFileSync(join(outside, 'secret.md'), 'The safe opens with 4417 and a turn to the left.');
      symlinkSync(outside, join(root, 'door'));
      symlinkSync(join(outside, 'secret.md'), join(root, 'note.md'));
      symlinkSync(join(outside, 'new'), join(root, 'dangling'));
      mkdirSync(join(root, 'planted'));
      symlinkSync(outside, join(root, 'planted/.factline'));
    });

    test.each([
      ['sources', { sources: '..' }],
      ['sources', { sources: outside }],
      ['sources', { sources: 'door' }],
      ['audit', { report: 'note.md', sources }],
      ['audit', { report: 'door/secret.md', sources }],
      ['audit', { draft: DRAFT, sources: '../root-two/secret.md' }],
      ['audit', { draft: DRAFT, sources, out: 'door/deep/audit' }],
      ['write', { sources, task: FERRY_TASK, out: '../root-two/report' }],
      ['write', { sources, task: FERRY_TASK, out: 'dangling' }],
      ['write', { sources, task: FERRY_TASK, out: 'planted' }],
      ['fix', { report: 'note.md', sources }],
      ['fix', { draft: DRAFT, sources, out: 'door/fixed' }],
      ['update', { sources: 'door', out: 'report' }],
      ['ask', { dir: 'planted', question: 'What opens the safe?' }],
    ])('%s, case %#', async (name, input) => {
      await expect(server.call(name, input)).rejects.toThrow("outside the server's root");
      expect(readdirSync(outside)).toEqual(['secret.md']);
    });

    test('a link in a bundle is listed and not followed, and one that stays inside the root may be named', async () => {
      mkdirSync(join(root, 'linked'));
      symlinkSync(join(outside, 'secret.md'), join(root, 'linked/a.md'));
      symlinkSync(join(root, 'linked'), join(root, 'alias'));
      expect((await server.call('sources', { sources: join(root, 'alias') })).sources).toMatchObject([
        { status: 'failed', reason: expect.stringContaining('leads outside') },
      ]);
    });
  });
});

describe('work that outlasts a call', () => {
  const server = serving([...MODEL, '--wait', '0.05']);

  test('goes on, is joined by a repeated call, and is collected by its job', async () => {
    const judge = holdJudge();
    const { state, job } = await server.once('audit', { draft: DRAFT, sources });
    expect(state).toBe('running');
    await judge.reached;
    expect(await server.once('audit', { draft: DRAFT, sources })).toMatchObject({ state: 'running', job });
    judge.release();
    expect(await server.call('audit', { job })).toMatchObject({ state: 'done', toMend: { length: 1 } });
  });

  test('can be cancelled by its job', async () => {
    const judge = holdJudge();
    const { job } = await server.once('audit', { draft: DRAFT, sources });
    await judge.reached;
    expect(await server.once('audit', { job, cancel: true })).toEqual({ state: 'cancelled' });
    await expect(server.call('audit', { job })).rejects.toThrow('cancelled');
  });
});

describe('with no model', () => {
  const server = serving([]);

  test('an agent is told that a wrong citation is the fault, and which source to cite', async () => {
    const draft = `Fuel for the Skerry ferries cost £910,000 over the year ([paper](${urlOf('gazette')})).`;
    expect((await server.call('audit', { draft, sources })).toMend).toMatchObject([
      { reason: expect.stringMatching(/^What it cites does not say this/), evidence: { source: urlOf('accounts') } },
    ]);
  });
});

test('a second embedded audit loads no model again', async () => {
  const log = join(home, 'loads');
  const { client, call } = await mcpClient(
    SERVER.toSpliced(3, 0, '--import', './test/mcp/log-model-loads.mjs'),
    undefined,
    { LOADS: log },
  );
  onTestFinished(() => client.close());
  await call('audit', { draft: DRAFT.replace('over the year', 'in all'), sources });
  const loads = readFileSync(log, 'utf8');
  expect(loads).toContain('loaded');
  const { claims } = await call('audit', {
    draft: DRAFT.replace('cost £910,000 over the year', 'came to £910,000'),
    sources,
  });
  expect(claims.supported).toBe(1);
  expect(readFileSync(log, 'utf8')).toBe(loads);
}, 300_000);

test('stops its jobs and exits when the client goes', async () => {
  const judge = holdJudge();
  const server = spawn(process.execPath, [...SERVER.slice(1), ...MODEL, '--wait', '0']);
  onTestFinished(() => void server.kill());
  const send = (id: number, method: string, params: object) =>
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
  send(1, 'initialize', {
    protocolVersion: PROTOCOLS[1],
    capabilities: {},
    clientInfo: { name: 'test', version: '0' },
  });
  send(2, 'tools/call', { name: 'audit', arguments: { draft: DRAFT, sources } });
  await judge.reached;
  server.stdin.end();
  expect(await once(server, 'exit')).toEqual([0, null]);
});

test('a root that is no folder is refused at the start', async () => {
  expect(await factline('mcp', '--root', join(home, 'none'))).toMatchObject({ code: 2, stdout: '' });
});

test('server.json names this package and this version', () => {
  const { name, version, description, packages } = JSON.parse(readFileSync('server.json', 'utf8'));
  expect({ name, version }).toEqual({ name: manifest.mcpName, version: manifest.version });
  expect(packages).toMatchObject([{ identifier: manifest.name, version: manifest.version }]);
  expect(description.length).toBeLessThanOrEqual(100);
});
