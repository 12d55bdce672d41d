import type { Table } from '../../../stores/store.ts';
import { type Judge, judgementSchema, lineKindSchema } from '../../judge.ts';
import { REPLACES } from '../compare/notices.ts';
import { findSuperseded } from '../compare/superseded.ts';
import { LINE_WEIGHTS } from '../judge/fitted-lines.ts';
import { FITTED } from '../judge/fitted.ts';
import { MEASURED_ACCURACY } from '../judge/index.ts';
import type { ChooseModels } from '../models/index.ts';
import { maySupport } from './may-support.ts';
import { cached } from './cached.ts';
import { judgeCoverage } from './coverage.ts';
import { judgePair } from './pairs.ts';

export function embeddedAuditing(
  { sort, claims }: Pick<Judge, 'sort' | 'claims'>,
  models: ChooseModels,
  table: Table,
): Judge {
  return {
    sort: cached(sort, lineKindSchema, LINE_WEIGHTS, table),
    claims: cached(claims, judgementSchema, [FITTED, LINE_WEIGHTS], table),
    coverage: async (facts) => facts.map(judgeCoverage),
    pairs: async (pairs) => pairs.map(judgePair),
    maySupport,
    findSuperseded: (sources) =>
      findSuperseded(
        sources.map((source) => ({ ...source, notices: source.notices.filter((text) => REPLACES.test(text)) })),
        models,
      ),
    accuracy: MEASURED_ACCURACY,
  };
}
