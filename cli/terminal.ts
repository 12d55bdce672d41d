// All that the CLI prints passes through here, because titles, paths and servers' messages are other people's text.

/** Characters that move the cursor, start an escape sequence or reorder the line. */
const UNSAFE = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;
const WIDE = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\u3000-\u303f\uff01-\uff60]/gu;

function harmless(text: string): string {
  return text.replace(UNSAFE, '');
}

/** For a title or a name, which must not pose as further lines of output. */
export function singleLine(text: string): string {
  return harmless(text.replace(/\s+/g, ' ')).trim();
}

export function print(text: string): void {
  process.stdout.write(`${harmless(text)}\n`);
}

export function printError(text: string): void {
  process.stderr.write(`${harmless(text)}\n`);
}

export function printJson(value: unknown): void {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  process.stdout.write(`${JSON.stringify(value, null, 2).replace(UNSAFE, escape)}\n`);
}

/** The result as JSON under `--json`, and in words otherwise. */
export function printResult<Result>(
  result: Result,
  { json }: { json?: boolean },
  describe: (result: Result) => string,
): void {
  if (json) printJson(result);
  else print(describe(result));
}

function widthOf(text: string): number {
  return text.length + (text.match(WIDE)?.length ?? 0);
}

/** Rows in aligned columns. */
export function columns(rows: string[][]): string {
  const cells = rows.map((row) => row.map(singleLine));
  const widths = (cells[0] ?? []).map((_, at) =>
    cells.reduce((most, row) => Math.max(most, widthOf(row[at] ?? '')), 0),
  );
  const padded = (cell: string, at: number): string =>
    cell + ' '.repeat(Math.max(0, (widths[at] ?? 0) - widthOf(cell)));
  return cells.map((row) => row.map(padded).join('  ').trimEnd()).join('\n');
}
