import { InputError } from '../errors.ts';
import type { EngineDependencies, EngineSettings } from './engine-settings.ts';
import type { Engine } from './engine.ts';

const SERVER_SETTINGS = ['baseUrl', 'bedrock', 'extractModel', 'draftModel', 'judgeModel', 'embedModel'] as const;

/** Only `model` selects the OpenAI-compatible engine: a key that happens to be in the environment sends nothing. */
export async function createEngine(settings: EngineSettings, dependencies: EngineDependencies): Promise<Engine> {
  if (settings.model) return (await import('./openai/index.ts')).openAiEngine(settings, dependencies);
  if (SERVER_SETTINGS.some((name) => settings[name])) {
    throw new InputError('A server or a model for one role is set, but no main model. Name one with --model.');
  }
  return (await import('./embedded/index.ts')).embeddedEngine(settings, dependencies);
}
