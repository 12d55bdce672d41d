import type { Table } from '../../../stores/store.ts';
import { sha256 } from '../../../text/hash.ts';
import { judgementSchema, type AuditTasks, type Judgement } from '../../audit-tasks.ts';

/** Keeps each verdict under its claim, its evidence and the judge's version, so that an edit costs only its claims. */
export function cachedJudge(judge: AuditTasks['judge'], table: Table, version: string): AuditTasks['judge'] {
  return async (claims) => {
    const keys = claims.map((claim) => `cache/${sha256(JSON.stringify([version, claim]))}`);
    const results = (await table.getMany(keys)).map(readEntry);
    const open = [...results.keys()].filter((index) => !results[index]);
    const judged = open.length > 0 ? await judge(open.map((index) => claims[index]!)) : [];
    open.forEach((index, at) => (results[index] = judged[at]));
    await table.putMany([...new Map(open.map((index) => [keys[index]!, JSON.stringify(results[index])]))]);
    return results.map((result) => result!);
  };
}

/** A corrupt entry is a miss. */
function readEntry(entry: string | undefined): Judgement | undefined {
  try {
    return entry === undefined ? undefined : judgementSchema.parse(JSON.parse(entry));
  } catch {
    return undefined;
  }
}
