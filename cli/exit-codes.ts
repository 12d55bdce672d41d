export const EXIT = { done: 0, gateNotMet: 1, badInput: 2, resumable: 3, interrupted: 130 } as const;

const RESUME = 'Finished work is kept, and the same command resumes from it.';

export class Interrupted extends Error {
  override readonly name = 'Interrupted';
}

/** What to tell the user about an error, and the code to exit with. */
export function outcomeOf(error: unknown): { code: number; message: string } {
  const { name, message, stack } = error instanceof Error ? error : new Error(String(error));
  switch (name) {
    case 'InputError':
      return { code: EXIT.badInput, message };
    case 'Interrupted':
      return { code: EXIT.interrupted, message: `Interrupted. ${RESUME}` };
    case 'RunStoppedError':
    case 'TransientError':
      return { code: EXIT.resumable, message: `${message}\n${RESUME}` };
    default: {
      const detail = process.env.FACTLINE_DEBUG ? stack : `${message}\nSet FACTLINE_DEBUG=1 to see where.`;
      return { code: EXIT.resumable, message: `The run failed unexpectedly: ${detail}\n${RESUME}` };
    }
  }
}
