import { InputError } from '../../errors.ts';
import type { EngineSettings } from '../engine-settings.ts';
import type { Role } from './model.ts';

export type ModelNames = Record<Role, string> & { embed?: string };

export function modelNames({ model, extractModel, draftModel, judgeModel, ...settings }: EngineSettings): ModelNames {
  if (!model) throw new InputError('No model is named. Name one with --model.');
  const embed = settings.embedModel ?? (settings.bedrock ? 'none' : 'text-embedding-3-small');
  return {
    extract: extractModel ?? model,
    draft: draftModel ?? model,
    judge: judgeModel ?? model,
    ...(embed !== 'none' && { embed }),
  };
}
