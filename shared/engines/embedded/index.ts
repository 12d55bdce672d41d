import { InputError } from '../../errors.ts';
import type { EngineDependencies, EngineSettings } from '../engine-settings.ts';
import type { Engine } from '../engine.ts';
import { NO_USAGE } from '../usage.ts';
import { embeddedAnswerer } from './answerer.ts';
import { embeddedAuditing } from './audit/index.ts';
import { localScorer } from './judge/entailment.ts';
import { embeddedJudge } from './judge/index.ts';
import { textModels } from './models/index.ts';
import { embeddedRanker } from './writing/index.ts';

export function embeddedEngine(
  { modelDir }: EngineSettings,
  { table, signal, offline, onDownload }: EngineDependencies,
): Engine {
  const forJudge = { modelDir, signal, offline, onDownload };
  // A machine that cannot get the ranker's models has yet to be set up, which is wrong usage and not a run to resume.
  const forRanker = { ...forJudge, downloadError: InputError };
  const models = textModels(forRanker, table);
  const ranker = embeddedRanker(models, localScorer(forRanker));
  return {
    info: { name: 'embedded', models: {}, prompts: {} },
    ranker,
    judge: embeddedAuditing(embeddedJudge(forJudge), models, table),
    answerer: embeddedAnswerer(models, table, ranker, forRanker),
    takeUsage: () => NO_USAGE,
  };
}
