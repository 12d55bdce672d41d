import type { Table } from '../../../stores/store.ts';
import type { AuditTasks } from '../../audit-tasks.ts';
import { MEASURED_ACCURACY } from '../judge/index.ts';
import { maySupport } from './appeal.ts';
import { cachedJudge } from './cached-judge.ts';
import { judgeCoverage } from './coverage.ts';
import { findKeyFigures } from './key-figures.ts';
import { judgePair } from './pairs.ts';

export function embeddedAuditing(judge: AuditTasks['judge'], table: Table): AuditTasks {
  return {
    judge: cachedJudge(judge, table),
    judgeCoverage: async (facts) => facts.map(judgeCoverage),
    judgePairs: async (pairs) => pairs.map(judgePair),
    maySupport,
    findKeyFigures,
    embed: async () => undefined,
    judgeAccuracy: MEASURED_ACCURACY,
  };
}
