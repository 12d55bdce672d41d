import type { Watching } from '../shared/api/local-run.ts';
import { Interrupted } from './exit-codes.ts';
import { progressDisplay } from './progress.ts';

/** Runs a job with a progress display. Ctrl-C stops it in good order, and a second one ends the process at once. */
export async function watched<Result>(job: (watching: Required<Watching>) => Promise<Result>): Promise<Result> {
  const display = progressDisplay();
  const stop = new AbortController();
  const interrupt = (): void => stop.abort(new Interrupted());
  process.once('SIGINT', interrupt);
  try {
    return await job({ signal: stop.signal, onProgress: display.show });
  } catch (error) {
    throw stop.signal.aborted ? stop.signal.reason : error;
  } finally {
    process.off('SIGINT', interrupt);
    display.clear();
  }
}
