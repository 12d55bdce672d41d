import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { listSources, type Source } from '../../shared/index.ts';
import { isBesideThePoint } from '../../shared/sources/web/doubt.ts';
import { groupBy } from '../../shared/text/collections.ts';
import { startSite } from '../../testkit/site.ts';
import { figure, type Target } from '../target.ts';

/** Model-written and model-labelled. No page states its claim. */
const pageSchema = z.object({ kind: z.string(), claim: z.string(), html: z.string() });

/** How many paywalls, error pages and genuine short pages are known for what they are, and how many are in doubt. */
export async function shortPages(): Promise<Target[]> {
  const lines = (await readFile(join(import.meta.dirname, 'short-pages.jsonl'), 'utf8')).trim().split('\n');
  const pages = lines.map((line, at) => ({ ...pageSchema.parse(JSON.parse(line)), path: `/story/${at}` }));
  const site = await startSite(Object.fromEntries(pages.map(({ path, html }) => [path, html])));
  const urls = pages.map(({ path }) => site.url(path));
  const { sources } = await listSources({ settings: { urls }, sources: [] }, { allowHosts: [site.host] });
  site.close();

  const sourceOf = (path: string): Source => sources.find(({ location }) => location === site.url(path))!;
  return [...groupBy(pages, ({ kind }) => kind)].flatMap(([kind, all]) => {
    const read = all.filter(({ path }) => sourceOf(path).fetch!.status === 'ok');
    const doubted = read.filter(
      ({ path, claim }) => sourceOf(path).fetch!.doubt ?? isBesideThePoint(sourceOf(path), claim),
    );
    return [
      figure(`${kind} pages, of ${all.length}: blocked or dead`, all.length - read.length),
      figure(`${kind} pages, of ${all.length}: in doubt`, doubted.length),
    ];
  });
}
