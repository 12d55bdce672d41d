import { utils, write } from '@e965/xlsx';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { workbook } from '../../../testkit/build-files.ts';
import { sourceOf, sourcesOf } from '../../../testkit/read-bundle.ts';

const ROWS = [
  ['Cover', 'Fee'],
  ['Fire', 40],
];

test('a binary workbook is read, unless it has a struck font', async () => {
  const file = write(utils.book_new(utils.aoa_to_sheet(ROWS)), { type: 'buffer', bookType: 'xlsb' });
  // The record that opens the styles, and then a font's: its type, its size, its height and its flags.
  const withFont = (flags: number) =>
    zipSync({
      ...unzipSync(file),
      'xl/styles.bin': Buffer.from([0x96, 2, 0, 43, 25, 220, 0, flags, ...Buffer.alloc(22)]),
    });
  const [italic, struck] = [2, 8];
  expect((await sourceOf('fees.xlsb', withFont(italic))).text).toContain('| Fire | 40 |');
  expect(await sourceOf('fees.xlsb', withFont(struck))).toMatchObject({
    status: 'failed',
    reason: expect.stringMatching(/struck text.*save it as \.xlsx/),
  });
});

test('tick boxes that float over a sheet are named as not read', async () => {
  const box = Buffer.from('<formControlPr objectType="CheckBox" checked="Checked"/>');
  const file = zipSync({ ...unzipSync(workbook({ Fees: ROWS })), 'xl/ctrlProps/ctrlProp1.xml': box });
  expect((await sourcesOf('fees.xlsx', file)).map(({ location, status }) => [location, status])).toEqual([
    ['fees.xlsx', 'read'],
    ['fees.xlsx#tick-boxes', 'failed'],
  ]);
});
