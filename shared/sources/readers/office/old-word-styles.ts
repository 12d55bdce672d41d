// The character formatting of a Word 97 file's named styles. Names and offsets are those of the [MS-DOC] specification.

const PARAGRAPH_STYLE = 1;
const MAX_STYLE_DEPTH = 20;

/** For each style by its number, the lists of character properties that it applies: first those that it inherits. */
export function stylesIn(sheet: Buffer): Buffer[][] {
  if (sheet.length === 0) return [];
  const [count, headBytes] = [sheet.readUInt16LE(2), sheet.readUInt16LE(4)];
  const styles: ({ base: number; own: Buffer } | undefined)[] = [];
  for (let at = 2 + sheet.readUInt16LE(0); styles.length < count && at + 2 <= sheet.length; at = after(sheet, at)) {
    const style = sized(sheet, at);
    if (style.length === 0) {
      styles.push(undefined);
      continue;
    }
    const kindAndBase = style.readUInt16LE(2);
    const afterName = headBytes + 4 + style.readUInt16LE(headBytes) * 2;
    // A paragraph's own properties come before those of its characters.
    const own = sized(style, (kindAndBase & 15) === PARAGRAPH_STYLE ? after(style, afterName) : afterName);
    styles.push({ base: kindAndBase >> 4, own });
  }
  const inherited = (number: number, depth: number): Buffer[] => {
    const style = styles[number];
    return style && depth < MAX_STYLE_DEPTH ? [...inherited(style.base, depth + 1), style.own] : [];
  };
  return styles.map((_, number) => inherited(number, 0));
}

/** Bytes that follow their own length. */
function sized(bytes: Buffer, at: number): Buffer {
  return bytes.subarray(at + 2, at + 2 <= bytes.length ? at + 2 + bytes.readUInt16LE(at) : 0);
}

/** They are padded to an even length. */
function after(bytes: Buffer, at: number): number {
  return at + 2 + Math.ceil(sized(bytes, at).length / 2) * 2;
}
