import { decodeText } from '../decode.ts';
import type { Reading } from '../document.ts';

export async function read(bytes: Uint8Array): Promise<Reading> {
  const text = await decodeText(bytes);
  return { documents: [{ text, title: /^# (.+)/m.exec(text.slice(0, 500))?.[1] }] };
}
