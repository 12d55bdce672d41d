import UTIF from 'utif2';
import { expect, test, vi } from 'vitest';
import { crc32, deflateSync } from 'node:zlib';
import type { Raster } from '../../../shared/sources/readers/pdf/pdfium.ts';
import { contentUnits } from '../../../shared/text/content.ts';
import { column, pdf, rule, scanOf, type Drawn } from '../../../testkit/build-pdf.ts';
import { sourceOf, sourcesOf } from '../../../testkit/read-bundle.ts';

vi.setConfig({ testTimeout: 60_000 });

const PROSE = 'The north quay handled 41,250 tonnes in 2031, which was 7.5% more than the harbour board had planned.';
const ROWS = [
  ['Quay', 'Calls', 'Change'],
  ['North', '412', '-3.4'],
  ['South', '178', '12.6'],
];
const PAGE: Drawn[] = [
  { text: PROSE, x: 50, y: 150, size: 11, font: 'Helvetica' },
  ...ROWS.flatMap((cells, row) =>
    cells.map((text, at) => ({ text, x: 50 + at * 120, y: 200 + row * 20, size: 11, font: 'Helvetica' as const })),
  ),
];
const TEXT = `${PROSE}\n\n| Quay | Calls | Change |\n| --- | --- | --- |\n| North | 412 | -3.4 |\n| South | 178 | 12.6 |`;
const COVER = column(['A typed cover.'], 72, 200);

function png({ data, width, height }: Raster) {
  const chunk = (type: string, content: Buffer) => {
    const body = Buffer.concat([Buffer.from(type), content]);
    return Buffer.concat([words(content.length), body, words(crc32(body))]);
  };
  const words = (...numbers: number[]) => Buffer.from(Uint32Array.from(numbers).buffer).swap32();
  const lines = Array.from({ length: height }, (_, y) => [
    Buffer.alloc(1),
    data.subarray(y * width * 4, (y + 1) * width * 4),
  ]);
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', Buffer.concat([words(width, height), Buffer.from([8, 6, 0, 0, 0])])),
    chunk('IDAT', deflateSync(Buffer.concat(lines.flat()), { level: 1 })),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

test('reads a slanting scan among typed pages, and labels its page', async () => {
  const source = await sourceOf('a.pdf', pdf([COVER, [{ picture: await scanOf(PAGE, { degrees: 2 }) }]]));
  expect(source.text).toBe(`A typed cover.\n\n${TEXT}`);
  expect(source.parts.map(({ label }) => label)).toEqual(['p. 1', 'p. 2, OCR']);
});

test.each([
  ['a.png', 90, png],
  ['a.tiff', 0, ({ data, width, height }: Raster) => new Uint8Array(UTIF.encodeImage(data, width, height))],
])('reads %s, turned by %i degrees', async (name, degrees, encode) => {
  expect(await sourceOf(name, encode(await scanOf(PAGE, { degrees })))).toMatchObject({
    text: TEXT,
    parts: [{ label: 'p. 1, OCR' }],
  });
});

test('marks a figure that has another digit printed over it', async () => {
  const overprint = { text: '85', x: 176, y: 220, size: 11, font: 'Helvetica' as const };
  const { text } = await sourceOf('a.pdf', pdf([[{ picture: await scanOf([...PAGE, overprint]) }]]));
  expect(text).toBe(TEXT.replace('412', '\ufffd'));
});

test('keeps typewritten digits apart that a space divides', async () => {
  const lines = ['The tugs on call on each day of the week were', 'as follows: 0 2 2 2 2 1 2 from Monday onward.'];
  const source = await sourceOf('a.pdf', pdf([[{ picture: await scanOf(column(lines, 72, 200), { dpi: 300 }) }]]));
  expect(source.text).toBe(lines.join(' '));
});

test('takes the text that another program laid over a scan, as OCR', async () => {
  const source = await sourceOf(
    'a.pdf',
    pdf([[{ picture: await scanOf(PAGE, { dpi: 30 }) }, { operators: '3 Tr' }, ...PAGE]]),
  );
  expect(source).toMatchObject({ text: TEXT, parts: [{ label: 'p. 1, OCR' }] });
});

test('reads a scan that has a long notice typed along its foot', async () => {
  const notice = column(Array(3).fill('Confidential_copy_for_the_harbour_board_only,_not_to_be_passed_on.'), 72, 740);
  const source = await sourceOf('a.pdf', pdf([[{ picture: await scanOf(PAGE) }, ...notice]]));
  expect(source.text).toContain(TEXT);
});

test('names the pages whose pictures are not read, but not for a logo or a background', async () => {
  const prose = column(Array(4).fill('The figures for each quay are given in the table below.'), 72, 100);
  const picture = await scanOf(PAGE, { dpi: 10 });
  const pageWith = (scale: number) => [...prose, { operators: `${scale} 0 0 ${scale} 0 0 cm` }, { picture }];
  const pages = [pageWith(0.1), [{ picture }, ...prose], pageWith(0.5)];
  expect(await sourcesOf('a.pdf', pdf(pages))).toMatchObject([
    { status: 'read' },
    { location: 'a.pdf#pictures', status: 'skipped', reason: 'pictures beside the text are not read: see p. 3' },
  ]);
});

test('accounts for pages that cannot be read', async () => {
  const dense = column(Array(8).fill('jgwx zqfy dlgx wfj xqzdy gjl fwqz ydx'), 72, 200);
  const greek = [{ picture: await scanOf(dense.map((line) => ({ ...line, font: 'Symbol' }))) }];
  expect(await sourcesOf('a.pdf', pdf([COVER, greek]))).toMatchObject([
    { status: 'read' },
    { status: 'failed', reason: expect.stringMatching(/^1 of its 2 pages, from p\. 2, were not read: OCR could not/) },
  ]);
});

test.each([
  ['skipped', /no writing/, async () => png(await scanOf([], { dpi: 50 }))],
  ['failed', /not a PNG, JPEG or TIFF/, () => Buffer.from('GIF89a')],
  ['failed', /megapixels/, () => Buffer.from('89504e470d0a1a0a0000000d494844520000ffff0000ffff', 'hex')],
  ['failed', /^corrupt/, () => Buffer.from('ffd8ffe0', 'hex')],
])('a picture is %s with the reason %s', async (status, reason, build) => {
  expect(await sourcesOf('a.png', await build())).toMatchObject([{ status, reason: expect.stringMatching(reason) }]);
});

/** In Courier at 11 points, where a character is 6.6 wide. */
const typed = (text: string, y: number): Drawn => ({ text, x: 60, y, size: 11 });
const through = (from: number, to: number, y: number, rise = 0) =>
  rule(60 + from * 6.6, y - 2.5 + rise, 60 + to * 6.6, y - 2.5 - rise);
const box = (y: number): Drawn => ({ operators: `60 ${791 - y} 10 10 re S` });
const FORM_TEXT = [
  typed('The fee is $1,200 $1,450 for each month of the lease.', 100),
  typed('Rent is due within 30 45 days, and never on a Sunday.', 130),
  typed('Dogs are welcome. Cats are welcome in the garden only.', 160),
  typed('The underlined total of 4,444 tonnes still stands.', 190),
  typed('   Fire cover is included', 220),
  typed('   Flood cover is included', 250),
];
const FORM = [
  ...FORM_TEXT,
  { operators: '0.6 w' },
  through(11, 17, 100),
  through(19, 21, 130),
  through(0, 17, 160, 1),
  through(4, 20, 194),
  box(220),
  box(250),
  rule(62, 216, 65, 219),
  rule(65, 219, 73, 207),
];

test.each<[string, Drawn[]]>([
  ['a scan', []],
  ['a scan that another program made searchable', [{ operators: '3 Tr' }, ...FORM_TEXT]],
])('sees strikes and tick boxes in %s', async (_, layer) => {
  const picture = await scanOf(FORM, { dpi: 300, degrees: layer.length > 0 ? 0 : 1 });
  const { text } = await sourceOf('a.pdf', pdf([[{ picture }, ...layer]]));
  expect(text).toMatch(/\[x\] Fire cover.*\[ \] Flood cover/s);
  expect(contentUnits(text).map((unit) => unit.text)).toEqual([
    'The fee is $1,450 for each month of the lease.',
    'Rent is due within 45 days, and never on a Sunday.',
    'Cats are welcome in the garden only.',
    'The underlined total of 4,444 tonnes still stands.',
    expect.stringContaining('Fire cover is included'),
    '☐ Flood cover is included',
  ]);
});

test('does not take a raised digit for one more digit of its figure', async () => {
  const line = (text: string, x: number, y = 200, size = 11): Drawn => ({ text, x, y, size, font: 'Helvetica' });
  const page = [
    PAGE[0]!,
    line('The tank holds 10', 50),
    line('6', 137.5, 196, 7.5),
    line('litres at 20 degrees.', 145),
  ];
  const { text } = await sourceOf('a.pdf', pdf([[{ picture: await scanOf(page, { dpi: 300 }) }]]));
  expect(text).toContain('The tank holds \ufffd litres at 20 degrees.');
});
