import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { z } from 'zod';

/** Both peers break an answer into statements, and mark each 1 if the contexts support it and 0 if not. */
export const verdictsSchema = z.array(z.object({ statement: z.string(), verdict: z.number(), reason: z.string() }));
export type Verdicts = z.infer<typeof verdictsSchema>;

export interface Sample {
  question: string;
  answer: string;
  contexts: string[];
}

/** `baseUrl` is never left out, because autoevals would then call its makers' gateway. */
export interface PeerServer {
  model: string;
  baseUrl: string;
  apiKey: string;
}

export interface Peer {
  name: string;
  faithfulness(sample: Sample, server: PeerServer): Promise<Verdicts>;
}

/** The peer's folder in `.cache/`. `install` fills it, unless it holds these versions already. */
export async function installed(name: string, versions: string, install: (folder: string) => void): Promise<string> {
  const folder = resolve('.cache/peers', name);
  const stamp = join(folder, 'installed.txt');
  if (existsSync(stamp) && (await readFile(stamp, 'utf8')) === versions) return folder;

  console.error(`Downloading ${name} and its dependencies into ${folder}. Later runs reuse them.`);
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  install(folder);
  await writeFile(stamp, versions);
  return folder;
}

/** An installer's output goes to standard error, since standard output may be JSON. */
export const TO_STDERR = { stdio: ['ignore', 2, 2] as ['ignore', number, number] };
