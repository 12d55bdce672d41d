import { z } from 'zod';

/** "blocked" is the site's doing, and "refused" Factline's own. */
export const fetchStatusSchema = z.enum(['ok', 'moved', 'dead', 'blocked', 'refused']);
export type FetchStatus = z.infer<typeof fetchStatusSchema>;

/** One address that a run is to ask for. */
export const visitSchema = z.object({
  url: z.string(),
  /** It is one of a bundle's `urls`, not a link in a report or a log. */
  isWatched: z.boolean(),
  /** When the run began. A step that runs twice counts one failure. */
  at: z.string(),
  /** How many of a feed's entries may have their pages fetched. */
  entryPages: z.int(),
});
export type Visit = z.infer<typeof visitSchema>;

/** What came of asking for an address. */
export const fetchRecordSchema = z.object({
  status: fetchStatusSchema,
  /** Why the status is dead, blocked or refused. */
  reason: z.string().optional(),
  /** Why a page that was read may be a teaser or an error page. */
  doubt: z.string().optional(),
  /** Where the text came from, if not from the address itself. */
  finalUrl: z.string().optional(),
  /** The last day on which the site gave this text, as YYYY-MM-DD in UTC. */
  seen: z.string().optional(),
  /** What was read in place of a page that could not be had. */
  copy: z.enum(['earlier', 'archived', 'abstract']).optional(),
  /** For a dead link, if the archive was asked and answered. */
  archived: z.boolean().optional(),
  /** It has failed for too long to be an outage. */
  gone: z.boolean().optional(),
});
export type FetchRecord = z.infer<typeof fetchRecordSchema>;

export function isOutOfReach({ status }: { status?: FetchStatus }): boolean {
  return status === 'dead' || status === 'blocked' || status === 'refused';
}

export function isOldCopy({ copy }: Pick<FetchRecord, 'copy'>): boolean {
  return copy === 'earlier' || copy === 'archived';
}

/** A page cannot be had. The message is the reason that users see, so it holds no address but a host. */
export class FetchError extends Error {
  override readonly name = 'FetchError';

  constructor(
    readonly status: Exclude<FetchStatus, 'ok' | 'moved'>,
    reason: string,
    readonly detail: {
      /** The site itself says that there is no such page. */
      isMissing?: boolean;
      /** Asking again soon may help. */
      mayPass?: boolean;
      /** The site asked to be left alone until then, in epoch milliseconds. */
      retryAt?: number;
    } = {},
  ) {
    super(reason);
  }
}

/** Gives a page's failure as a value. Anything else, such as a stopped run, is still thrown. */
export function asFailure(error: unknown): FetchError {
  if (error instanceof FetchError) return error;
  throw error;
}
