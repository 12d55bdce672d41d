import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sha256 } from '../../shared/text/hash.ts';

const SYLLABLES = [
  'al',
  'ber',
  'cor',
  'dun',
  'el',
  'fen',
  'gar',
  'hol',
  'ing',
  'kel',
  'lor',
  'mar',
  'nor',
  'os',
  'pen',
  'ril',
];
const ASSETS = ['berth', 'crane', 'warehouse', 'rail spur', 'cold store', 'tug fleet', 'fuel depot', 'dry dock'];
const MEASURES = [
  (n: number): string => `handled ${n} tonnes of cargo`,
  (n: number): string => `cost ${n} euros to maintain`,
  (n: number): string => `used ${n} kilowatt hours of energy`,
  (n: number): string => `served ${n} vessels`,
];
const TASK = 'How much cargo do the ports handle? What do they cost to maintain? How much energy do they use?';

function nameOf(seed: string): string {
  const name = Array.from(sha256(seed).slice(0, 5), (digit) => SYLLABLES[parseInt(digit, 16)]).join('');
  return name[0]!.toUpperCase() + name.slice(1);
}

function sentence(port: string, index: number): string {
  const dice = Buffer.from(sha256(`${port} ${index}`), 'hex');
  const asset = `${nameOf(`${port}/${index}`)} ${ASSETS[dice[0]! % ASSETS.length]}`;
  const measure = MEASURES[dice[1]! % MEASURES.length]!(100 + dice.readUInt16BE(2));
  return `The ${asset} at ${port} ${measure} in ${2015 + (dice[4]! % 10)}.`;
}

/** A file for each port, in which every sentence is a fact of its own. */
export async function writeLargeBundle(folder: string, sources: number, factsEach: number): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'task.md'), TASK);
  for (let source = 0; source < sources; source++) {
    const port = nameOf(`port ${source}`);
    const sentences = Array.from({ length: factsEach }, (_, index) => sentence(port, index));
    await writeFile(join(folder, `port-${source}.md`), `# Port of ${port}\n\n${sentences.join(' ')}\n`);
  }
}
