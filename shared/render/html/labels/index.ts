import type { EngineInfo } from '../../../engines/engine.ts';
import { unique } from '../../../text/collections.ts';
import { CHINESE } from './chinese.ts';
import { ENGLISH } from './english.ts';

export type Labels = typeof ENGLISH;

/** The pages' own wording. */
export function labelsFor(language: string): Labels {
  return language.startsWith('zh') ? CHINESE : ENGLISH;
}

/** The line that names the engine and its models. */
export function colophon({ name, models }: EngineInfo, labels: Labels): string {
  return labels.madeWith(name === 'embedded' ? labels.embeddedEngine : unique(Object.values(models)).sort().join(', '));
}
