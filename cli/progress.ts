import type { Progress } from '../shared/flows/run-locally.ts';
import { singleLine } from './terminal.ts';

const BAR_WIDTH = 24;
const CLEAR_LINE = '\r\u001b[2K';
const SECONDS_BETWEEN_LINES = 10;

interface Display {
  show: (progress: Progress) => void;
  /** Makes way for other output. */
  clear(): void;
}

type Stream = Pick<NodeJS.WriteStream, 'isTTY' | 'columns'> & { write(text: string): unknown };

function barDisplay(stream: Stream): Display {
  let shown = '';
  function draw(line: string): void {
    if (line !== shown) stream.write(CLEAR_LINE + line);
    shown = line;
  }
  return {
    show({ label, done, total }) {
      const filled = Math.round(BAR_WIDTH * Math.min(1, done / Math.max(1, total)));
      const line = `${'█'.repeat(filled).padEnd(BAR_WIDTH, '░')} ${singleLine(label)}${total > 1 ? ` ${done}/${total}` : ''}`;
      // A line that wraps could not be redrawn.
      draw(line.slice(0, (stream.columns || 80) - 1));
    },
    clear: () => draw(''),
  };
}

/** For logs: a line as each step starts, and now and then during a long one. */
function lineDisplay(stream: Stream, nowMs: () => number): Display {
  let last = { label: '', atMs: 0 };
  return {
    show({ label, done, total }) {
      if (label === last.label && nowMs() - last.atMs < SECONDS_BETWEEN_LINES * 1000) return;
      stream.write(`${singleLine(label)}${total > 1 ? ` ${done}/${total}` : ''}\n`);
      last = { label, atMs: nowMs() };
    },
    clear: () => undefined,
  };
}

export function progressDisplay(stream: Stream = process.stderr, nowMs: () => number = Date.now): Display {
  return stream.isTTY && process.env.TERM !== 'dumb' ? barDisplay(stream) : lineDisplay(stream, nowMs);
}
