// What a workbook shows that its cells' text does not, and that cannot be put into that text.
import type { Parts } from './package.ts';

/** From the [MS-XLSB] specification. */
const [BRT_FONT, F_STRIKEOUT] = [43, 0x08];

/** Whether a binary workbook has a struck font. The parser does not say which cells are in it. */
export function hasStruckFont(files: Parts): boolean {
  const styles = files.get('xl/styles.bin') ?? new Uint8Array();
  let at = 0;
  // Seven bits to a byte, the lowest first.
  const nextNumber = (): number => {
    let number = 0;
    for (let scale = 1; at < styles.length; scale *= 128) {
      number += (styles[at]! & 127) * scale;
      if (styles[at++]! < 128) break;
    }
    return number;
  };
  while (at < styles.length) {
    const [type, size] = [nextNumber(), nextNumber()];
    if (type === BRT_FONT && styles[at + 2]! & F_STRIKEOUT) return true;
    at += size;
  }
  return false;
}

/** Tick boxes and radio buttons that float over a sheet belong to no cell. */
export function hasFloatingBoxes(files: Parts): boolean {
  return [...files].some(
    ([path, bytes]) =>
      /\.vml$|\/ctrlProps\//.test(path) && /objectType="(?:checkbox|radio)"/i.test(Buffer.from(bytes).toString()),
  );
}
