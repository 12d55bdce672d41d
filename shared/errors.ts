// Names are literal because Step Functions retry rules match on them, and minifiers rename classes.

/** The input or the usage is wrong, and running again will not help. The message names the cause and the fix. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** The run stopped for a cause that someone must clear (a key, a bill, a cap). Running again then resumes it. */
export class RunStoppedError extends Error {
  override readonly name = 'RunStoppedError';
}

/** The run stopped for a cause that passes (rate limits, an outage, a deadline). Running again resumes it. */
export class TransientError extends Error {
  override readonly name = 'TransientError';
}
