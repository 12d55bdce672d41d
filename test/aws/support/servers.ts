import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { vi } from 'vitest';
import { VIRTUAL_ENV } from './prepare.ts';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

async function startServer(command: string, args: string[], port: number, env: Record<string, string>, health: string) {
  const url = `http://127.0.0.1:${port}`;
  const log = openSync(join(VIRTUAL_ENV, '..', `${command}-${process.env.VITEST_POOL_ID}.log`), 'w');
  const child = spawn(join(VIRTUAL_ENV, 'bin', command), args, {
    env: { ...process.env, AWS_ENDPOINT_URL: undefined, ...env },
    stdio: ['ignore', log, log],
    // In a group of its own, so that its children end with it.
    detached: true,
  });
  const kill = () => child.exitCode === null && child.signalCode === null && process.kill(-child.pid!, 'SIGKILL');
  process.once('exit', kill);
  for (const end of ['SIGINT', 'SIGTERM', 'disconnect']) process.once(end, () => process.exit(1));
  await vi.waitFor(() => fetch(url + health), { timeout: 120_000, interval: 200 });
  return {
    url,
    async stop() {
      kill();
      await once(child, 'exit');
    },
  };
}

/** Its state machines call other services, Lambda among them, at `callbackPort`. */
export async function startMoto(callbackPort?: number) {
  const port = await freePort();
  const env = { MOTO_PORT: String(callbackPort ?? port) };
  const moto = await startServer('moto_server', ['-H', '127.0.0.1', '-p', String(port)], port, env, '/moto-api/');
  await fetch(`${moto.url}/moto-api/config`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ stepfunctions: { execute_state_machine: true } }),
  });
  return moto;
}

export async function startMinistack() {
  const port = await freePort();
  const env = {
    GATEWAY_PORT: String(port),
    BIND_HOST: '127.0.0.1',
    MINISTACK_HOST: '127.0.0.1',
    SFTP_ENABLED: '0',
    IOT_MTLS_ENABLED: '0',
    AWS_ENDPOINT_URL: `http://127.0.0.1:${port}`,
  };
  return startServer('ministack', [], port, env, '/_ministack/health');
}
