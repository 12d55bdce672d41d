import { mkdir, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { openBundle } from '../../shared/sources/open-bundle.ts';
import { scratchFolder } from '../../testkit/scratch-folder.ts';
import { readBundle } from '../../testkit/read-bundle.ts';

async function folderOf(files: Record<string, string>) {
  const root = scratchFolder();
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), content);
  }
  return root;
}

async function ledger(...input: Parameters<typeof openBundle>) {
  return (await readBundle(await openBundle(...input))).sources.map(({ location, status, reason }) => [
    location,
    reason ?? status,
  ]);
}

test('reads nested folders, but no output folder and no ignored one', async () => {
  const root = await folderOf({
    'a/b.md': 'Text.',
    'out/.factline/x': '',
    'out/report.md': 'Ours.',
    'new/report.md': 'Ours.',
    '.git/a/b': '',
  });
  expect(await ledger(root, { ignore: [join(root, 'new')] })).toEqual([
    ['.git', 'hidden or system file'],
    ['a/b.md', 'read'],
  ]);
  await expect(ledger(join(root, 'out'))).rejects.toThrow(/is an output folder/);
});

test('follows a symbolic link only to a file inside the bundle', async () => {
  const root = await folderOf({ 'bundle/a.md': 'Text.', 'bundle-2/private.md': 'Private.' });
  const links = { 'in.md': 'a.md', 'out.md': '../bundle-2/private.md', 'gone.md': 'nowhere', loop: '.' };
  for (const [name, target] of Object.entries(links)) await symlink(target, join(root, 'bundle', name));
  expect(await ledger(join(root, 'bundle'))).toEqual([
    ['a.md', 'read'],
    ['gone.md', 'cannot be opened (ENOENT)'],
    ['in.md', 'read'],
    ['loop', 'a symbolic link that leads outside the bundle'],
    ['out.md', 'a symbolic link that leads outside the bundle'],
  ]);
});

test('opens one file, and refuses a path that is not there', async () => {
  const root = await folderOf({ 'a.md': 'Text.', 'b.md': 'More.' });
  expect(await ledger(join(root, 'a.md'))).toEqual([['a.md', 'read']]);
  await expect(openBundle(join(root, 'c'))).rejects.toThrow(/no file or folder/);
});

test('opens sources in memory', async () => {
  const sources = [
    { url: 'https://a.example', content: 'One.' },
    { path: 'notes/b.md', content: 'Two.' },
    { content: 'Three.' },
  ];
  expect(await readBundle(await openBundle({ task: 'Why?', settings: { words: 100 }, sources }))).toMatchObject({
    task: 'Why?',
    settings: { words: 100 },
    sources: [{ location: 'https://a.example' }, { location: 'notes/b.md' }, { text: 'Three.' }],
  });
});

test.each([
  ['rows', 'Port,Berths\r\nSkerry,12\r\n', '| Skerry | 12 |'],
  ['a Markdown table', '| Port | Berths |\n| --- | --- |\n| Skerry | 12 |', '| --- | --- |\n| Skerry | 12 |'],
  ['prose', 'Skerry, the larger port, has 12 berths.', 'Skerry, the larger port, has 12 berths.'],
])('reads a source in memory with the name of a CSV file that holds %s', async (_, content, expected) => {
  const { sources } = await readBundle(await openBundle({ sources: [{ path: 'ports.csv', content }] }));
  expect(sources).toMatchObject([{ location: 'ports.csv', text: expect.stringContaining(expected) }]);
});
