// Where a Word 97 file keeps the formatting of its text. Names and offsets are those of the [MS-DOC] specification.
import { bisectRight, range } from 'd3-array';
import type { Look } from '../../markdown/look.ts';
import { stylesIn } from './old-word-styles.ts';

const [FC_STSHF, FC_PLCF_BTE_CHPX, FC_PLCF_BTE_PAPX, FC_STTBF_FFN, FC_CLX] = [0xa2, 0xfa, 0x102, 0x112, 0x1a2];
const [PAGE_BYTES, PARAGRAPH_ENTRY_BYTES] = [512, 13];
const [F_R_MARK_DEL, F_VANISH, F_D_STRIKE, ISS, RG_FTC0, SYMBOL, PIC_LOCATION, ISTD] = [
  0x0800, 0x083c, 0x2a53, 0x2a48, 0x4a4f, 0x6a09, 0x6a03, 0x4a30,
];
/** A switch is off, on, as the styles have it, or, at one more than this, their opposite. */
const AS_BEFORE = 0x80;
/** By the top three bits of a property's code. Size 0 is given in the operand's first byte. */
const OPERAND_BYTES = [1, 1, 2, 4, 2, 2, 0, 3];

/** Characters that share their formatting, as bytes of the WordDocument stream. */
export interface StoredRun {
  bytes: Buffer;
  encoding: 'latin1' | 'utf16le';
  look: Look;
  /** The code of the glyph that stands in for each character. */
  symbol?: number;
  /** Where a form field's settings lie in the Data stream. */
  dataAt?: number;
}

/** A range of the WordDocument stream, and the bytes from where its formatting starts, if it has any. */
interface Formatted {
  from: number;
  to: number;
  stored: Buffer | undefined;
}

export function storedRuns(main: Buffer, table: Buffer): StoredRun[] {
  const part = (at: number): Buffer =>
    table.subarray(main.readUInt32LE(at), main.readUInt32LE(at) + main.readUInt32LE(at + 4));
  const fonts = fontsIn(part(FC_STTBF_FFN));
  const pieces = piecesIn(part(FC_CLX));
  const styles = stylesIn(part(FC_STSHF)).map((lists) => lists.map(operandsIn));
  const paragraphs = formattedIn(main, part(FC_PLCF_BTE_PAPX), PARAGRAPH_ENTRY_BYTES);
  const ends = paragraphs.map(({ to }) => to);
  const runs: StoredRun[] = [];
  for (const { from: first, to: last, stored } of formattedIn(main, part(FC_PLCF_BTE_CHPX), 1)) {
    const own = operandsIn(stored?.subarray(1, 1 + stored.readUInt8(0)) ?? Buffer.alloc(0));
    const named = styles[own.get(ISTD)?.readUInt16LE() ?? -1] ?? [];
    // A run may go on through paragraphs of several styles.
    for (let from = first, at = bisectRight(ends, from); from < last; at++) {
      const to = Math.min(last, Math.max(from, ends[at] ?? last));
      const head = paragraphs[at]?.stored;
      const format = formatOf([...(styles[head?.readUInt16LE(head[0] ? 1 : 2) ?? 0] ?? []), ...named, own], fonts);
      for (const piece of pieces.filter((one) => one.from < to && one.to > from)) {
        const bytes = main.subarray(Math.max(from, piece.from), Math.min(to, piece.to));
        runs.push({ ...format, bytes, encoding: piece.encoding });
      }
      from = to;
    }
  }
  return runs;
}

function formattedIn(main: Buffer, pages: Buffer, entryBytes: number): Formatted[] {
  return range(pages.length / 2 + 2, pages.length, 4).flatMap((at) => {
    const page = main.subarray(pages.readUInt32LE(at) * PAGE_BYTES).subarray(0, PAGE_BYTES);
    const count = page.readUInt8(PAGE_BYTES - 1);
    return range(count).map((index) => {
      const start = page.readUInt8((count + 1) * 4 + index * entryBytes) * 2;
      const stored = start > 0 ? page.subarray(start) : undefined;
      return { from: page.readUInt32LE(index * 4), to: page.readUInt32LE(index * 4 + 4), stored };
    });
  });
}

function operandsIn(list: Buffer): Map<number, Buffer> {
  const operands = new Map<number, Buffer>();
  for (let at = 0; at + 2 < list.length;) {
    const code = list.readUInt16LE(at);
    const end = at + 2 + (OPERAND_BYTES[code >> 13] || list.readUInt8(at + 2) + 1);
    operands.set(code, list.subarray(at + 2, end));
    at = end;
  }
  return operands;
}

/** Each layer overrides those before it. */
function formatOf(layers: Map<number, Buffer>[], fonts: string[]): Omit<StoredRun, 'bytes' | 'encoding'> {
  const operand = (code: number): Buffer | undefined => layers.findLast((layer) => layer.has(code))?.get(code);
  const isOn = (code: number): boolean =>
    layers.reduce((was, layer) => {
      const value = layer.get(code)?.[0] ?? AS_BEFORE;
      return (value >= AS_BEFORE && was) !== Boolean(value & 1);
    }, false);
  const font = (operand(SYMBOL) ?? operand(RG_FTC0))?.readUInt16LE();
  return {
    look: {
      font: fonts[font ?? -1],
      isHidden: isOn(F_VANISH) || isOn(F_R_MARK_DEL),
      isRaised: isOn(ISS),
      isStruck: isOn(F_D_STRIKE),
    },
    symbol: operand(SYMBOL)?.readUInt16LE(2),
    dataAt: operand(PIC_LOCATION)?.readUInt32LE(),
  };
}

function fontsIn(list: Buffer): string[] {
  const names: string[] = [];
  for (let at = 4; at < list.length; at += list.readUInt8(at) + 1) {
    names.push(list.toString('utf16le', at + 40, at + list.readUInt8(at) + 1).split('\0')[0]!);
  }
  return names;
}

function piecesIn(clx: Buffer): { from: number; to: number; encoding: StoredRun['encoding'] }[] {
  let start = 0;
  while (clx[start] === 1) start += 3 + clx.readUInt16LE(start + 1);
  const list = clx.subarray(start + 5);
  const count = (list.length - 4) / 12;
  return Array.from({ length: count }, (_, index) => {
    const length = list.readUInt32LE(index * 4 + 4) - list.readUInt32LE(index * 4);
    const place = list.readUInt32LE((count + 1) * 4 + index * 8 + 2);
    const from = (place & 0x3fffffff) / 2;
    return place & 0x40000000
      ? { from, to: from + length, encoding: 'latin1' }
      : { from: place, to: place + length * 2, encoding: 'utf16le' };
  });
}
