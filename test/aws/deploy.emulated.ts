import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { findDeployment } from '../../cli/cloud/find-deployment.ts';
import { links } from '../../cli/cloud/links.ts';
import { jobStatus } from '../../cli/cloud/status.ts';
import { jobStores } from '../../shared/stores/aws/job-stores.ts';
import type { Deployment } from '../../shared/stores/aws/layout.ts';
import { s3Blobs } from '../../shared/stores/aws/s3-blobs.ts';
import { tableContract } from '../stores/contract.ts';
import { cloudUser, EXAMPLE } from './support/cloud-user.ts';
import { HANDLERS_FOLDER } from './support/prepare.ts';
import { startMinistack } from './support/servers.ts';

// ministack deploys for real, routes events and checks signatures. It cannot run a Distributed Map: moto does that.

const ministack = await startMinistack();
const assembly = mkdtempSync(join(tmpdir(), 'factline-cdk-'));
let deployment: Deployment;

beforeAll(async () => {
  process.env.AWS_ENDPOINT_URL = process.env.AWS_ENDPOINT_URL_S3 = ministack.url;
  const context = { model: 'none', baseUrl: 'http://127.0.0.1:9/v1', quietSeconds: 1, handlers: HANDLERS_FOLDER };
  const flags = ['--no-notices', '--no-lookups', '--output', assembly, '--build', ''];
  flags.push(...Object.entries(context).flatMap(([name, value]) => ['-c', `${name}=${value}`]));
  const cdk = (...args: string[]) => promisify(execFile)('npx', ['cdk', ...args, ...flags]);
  await cdk('bootstrap');
  await cdk('deploy', '--require-approval', 'never');
  deployment = await findDeployment('Factline');
});
afterAll(async () => {
  await ministack.stop();
  rmSync(assembly, { recursive: true });
});

it('starts a run when a bundle is uploaded, and another when a file of it is deleted', async () => {
  const [bundle, user] = [s3Blobs(deployment.bucket, 'bundles/dropped/'), cloudUser(deployment)];
  await bundle.put('task.md', readFileSync(join(EXAMPLE, 'task.md')));
  const startedAt = () => jobStatus(deployment, { kind: 'report', name: 'dropped' }).then(({ run }) => run?.startedAt);
  await expect.poll(startedAt).toBeDefined();
  expect(await user.executions('dropped')).toHaveLength(1);

  await bundle.delete(['task.md']);
  await expect.poll(() => user.executions('dropped')).toHaveLength(2);
});

it('starts the audit machine for a drop under audits/', async () => {
  await s3Blobs(deployment.bucket, 'audits/').put('paper/report.md', 'Heat pumps are quiet.');
  await expect.poll(() => cloudUser(deployment).executions('paper', 'audit')).toHaveLength(1);
});

it('signs links that open in a browser, for one file only, until they expire', async () => {
  const job = { kind: 'audit', name: 'signed' } as const;
  await jobStores(deployment, job).output.put('audit.html', '<p>Größe');
  const url = (await links(deployment, job, { hours: 1 })).urls['audit.html']!;
  const response = await fetch(url);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'content-type': 'text/html; charset=utf-8',
    'content-disposition': 'inline; filename="audit.html"',
  });
  expect(await response.text()).toBe('<p>Größe');
  expect((await fetch(url.replace('/audit.html?', '/run.json?'))).status).toBe(403);

  const brief = (await links(deployment, job, { hours: 1 / 3600 })).urls['audit.html']!;
  await expect.poll(async () => (await fetch(brief)).status).toBe(403);
});

// It enforces DynamoDB's limits on batches, which moto does not.
tableContract('DynamoDB', () => jobStores(deployment, { kind: 'report', name: crypto.randomUUID() }).table);
