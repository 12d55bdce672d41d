import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export const VIRTUAL_ENV = resolve('.cache/aws/servers');
/** Outside the repository, where an import that was left unbundled fails as it would on Lambda. */
export const HANDLERS_FOLDER = (process.env.TEST_HANDLERS ??= mkdtempSync(join(tmpdir(), 'factline-handlers-')));

/** Installs the emulators, unless these versions are there already, and builds the handlers. */
export async function setup() {
  const requirements = 'test/aws/requirements.txt';
  const installed = join(VIRTUAL_ENV, 'requirements.txt');
  if (!existsSync(installed) || !readFileSync(installed).equals(readFileSync(requirements))) {
    execFileSync('python3', ['-m', 'venv', '--clear', VIRTUAL_ENV], { stdio: 'inherit' });
    execFileSync(join(VIRTUAL_ENV, 'bin/pip'), ['install', '--quiet', '-r', requirements], { stdio: 'inherit' });
    writeFileSync(installed, readFileSync(requirements));
  }
  const { buildHandlers } = await import('../../../infra/build-handlers.ts');
  await buildHandlers(HANDLERS_FOLDER);
  return () => rmSync(HANDLERS_FOLDER, { recursive: true });
}
