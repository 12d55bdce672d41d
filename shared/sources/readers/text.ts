import { plainText } from '../../text/plain-text.ts';
import { decodeText } from '../decode.ts';
import type { Reading } from '../document.ts';
import { readTextLog } from '../logs/index.ts';

const TOP_CHARACTERS = 2000;
const FRONT_MATTER = /^---\n(?=[\w-]+:)(.*?)\n---\n/s;

/** Markdown and plain text stay as they are, unless they are an agent's log. */
export async function read(bytes: Uint8Array, path: string): Promise<Reading> {
  const text = await decodeText(bytes);
  return readTextLog(text, path) ?? { documents: [{ text, title: titleOf(text.slice(0, TOP_CHARACTERS)) }] };
}

function titleOf(top: string): string | undefined {
  const stated = /^title: +["']?(.*?)["']?$/im.exec(FRONT_MATTER.exec(top)?.[1] ?? '')?.[1];
  const opening = top.replace(FRONT_MATTER, '').trimStart().split('\n', 5).join('\n');
  const [, marked, underlined, labelled] = /^# (.+)|^(.+)\n===|^Title: (.+)/m.exec(opening) ?? [];
  return stated ?? plainText(marked ?? underlined ?? labelled ?? '');
}
