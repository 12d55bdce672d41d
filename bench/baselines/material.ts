import { listSources } from '../../shared/api/sources.ts';
import { sourcePages } from '../../shared/audit/protocols/paper-pages.ts';
import { lengthIn } from '../../shared/engines/openai/writing/blocks-reply.ts';
import { InputError } from '../../shared/errors.ts';
import type { MemoryBundle } from '../../shared/sources/open-bundle.ts';
import type { Source } from '../../shared/sources/source.ts';
import { groupBy } from '../../shared/text/collections.ts';
import { detectLanguage } from '../../shared/text/language.ts';

/** What every method starts from: a bundle as the product reads and deduplicates it. */
export interface Material {
  task: string;
  language: string;
  /** Those that were read. */
  sources: Source[];
  /** Duplicates and failures too, since a host's report may cite them. */
  ledger: Source[];
}

export async function readMaterial(bundle: string | MemoryBundle): Promise<Material> {
  const { task, sources: ledger } = await listSources(bundle);
  if (!task) throw new InputError('A bundle needs a task.md to be used in an experiment.');
  return { task, language: detectLanguage(task), sources: ledger.filter(({ status }) => status === 'read'), ledger };
}

/** Each source's text by id. No baseline pays for page furniture, or for our way of spelling out a table's rows. */
export function pageTexts(sources: Source[]): Map<string, string> {
  const pages = groupBy(sourcePages(sources), (page) => page.source);
  return new Map(
    sources.map(({ id, text }) => {
      const cleaned = (pages.get(id) ?? []).map((page) => page.text).join('\n');
      return [id, cleaned.length < text.length ? cleaned : text];
    }),
  );
}

export function lengthLines(language: string, words: number): string {
  return `LANGUAGE: ${language}\nLENGTH: about ${lengthIn(language, words)}`;
}
