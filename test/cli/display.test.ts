import { expect, test, vi } from 'vitest';
import { progressDisplay } from '../../cli/progress.ts';
import { columns, print, printJson } from '../../cli/terminal.ts';

const HOSTILE = 'a\u001b[2Jb\u009bc\u0007d\re\u202ef';

function printed(run) {
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  run();
  const text = write.mock.calls.join('');
  write.mockRestore();
  return text;
}

function screen(isTTY) {
  const written = [];
  return { written, isTTY, columns: 41, write: (text) => written.push(text) };
}

test('control characters never reach the terminal, and JSON keeps them as escapes', () => {
  expect(printed(() => print(HOSTILE))).toBe('a[2Jbcdef\n');
  const json = printed(() => printJson(HOSTILE));
  expect(json).toMatch(/^[ -~]+\n$/);
  expect(JSON.parse(json)).toBe(HOSTILE);
});

test('columns line up, with wide characters and with line breaks in a cell', () => {
  const rows = [
    ['报告', 'one\ntwo'],
    ['abc', 'three'],
  ];
  expect(columns(rows)).toBe('报告  one two\nabc   three');
});

test('a terminal gets one bar, redrawn within its width', () => {
  vi.stubEnv('TERM', 'xterm');
  const stream = screen(true);
  const display = progressDisplay(stream);
  for (const done of [1, 1, 2]) display.show({ step: 'x', label: 'Extracting facts', done, total: 4 });
  display.clear();
  expect(stream.written.map((text) => text.replace('\r\u001b[2K', ''))).toEqual([
    `${'█'.repeat(6)}${'░'.repeat(18)} Extracting fact`,
    `${'█'.repeat(12)}${'░'.repeat(12)} Extracting fact`,
    '',
  ]);
});

test('a log gets a line for each step, and one now and then during a long step', () => {
  const stream = screen(false);
  let nowMs = 0;
  const display = progressDisplay(stream, () => nowMs);
  for (let done = 0; done <= 4; done++, nowMs += 4000) display.show({ step: 'x', label: 'Reading', done, total: 4 });
  display.show({ step: 'y', label: 'Publishing', done: 0, total: 1 });
  expect(stream.written).toEqual(['Reading 0/4\n', 'Reading 3/4\n', 'Publishing\n']);
});
