import { z } from 'zod';
import { InputError } from '../errors.ts';
import { decodeText } from './decode.ts';
import { reasonOf } from './document.ts';
import { tryRead, type Input } from './inputs.ts';
import { isSettingsFile, isTaskFile } from './layout.ts';
import { settingsSchema, type Settings } from './settings.ts';

export function isInstruction({ path }: Input): boolean {
  return isTaskFile(path) || isSettingsFile(path);
}

/** The question and the settings at the top of a bundle. */
export async function readInstructions(inputs: Input[]): Promise<{ task: string | undefined; settings: Settings }> {
  const task = await soleText(inputs.filter(({ path }) => isTaskFile(path)));
  const settings = await soleText(inputs.filter(({ path }) => isSettingsFile(path)));
  return { task, settings: settings === undefined ? {} : parseSettings(settings) };
}

async function soleText(files: Input[]): Promise<string | undefined> {
  const texts = new Set<string>();
  for (const file of files) {
    const bytes = file.unread ?? (await tryRead(file));
    if (!(bytes instanceof Uint8Array)) throw new InputError(`${file.path} cannot be read: ${bytes.reason}.`);
    texts.add((await decodeText(bytes)).trim());
  }
  texts.delete('');
  if (texts.size > 1) throw new InputError(`${files.map(({ path }) => path).join(' and ')} differ. Keep one of them.`);
  return [...texts][0];
}

function parseSettings(text: string): Settings {
  try {
    return settingsSchema.parse(JSON.parse(text));
  } catch (cause) {
    const detail = cause instanceof z.ZodError ? z.prettifyError(cause) : reasonOf(cause);
    throw new InputError(`factline.json is not valid.\n${detail}`, { cause });
  }
}
