// How many of the lines of finished briefs a model finds useful: npx tsx bench/ranker/usefulness.ts MODEL BASE_URL DIR...
import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { oneLine } from '../../shared/text/one-line.ts';
import { percent } from '../statistics.ts';
import { gradePassages, grader, type PassageGrade } from './grades.ts';

const sentenceSchema = z.object({ text: z.string(), facts: z.array(z.string()), opener: z.string().optional() });
const blockSchema = z.object({ columns: z.array(z.string()).optional(), sentences: z.array(sentenceSchema) });
const graphSchema = z.object({
  task: z.string(),
  sections: z.array(z.object({ title: z.string(), blocks: z.array(blockSchema) })),
});

const [name, baseUrl, ...folders] = process.argv.slice(2);
if (!name || folders.length === 0) throw new Error('Name a model, its server, and the output folders of briefs.');
const model = grader(name, baseUrl);

/** Rows are left out, since they are read as a table. The first section is the summary. */
async function gradesOf(folder: string): Promise<PassageGrade[][]> {
  const { task, sections } = graphSchema.parse(JSON.parse(await readFile(join(folder, 'graph.json'), 'utf8')));
  return Promise.all(
    sections.map(({ title, blocks }, at) => {
      const lines = blocks
        .flatMap(({ columns, sentences }) => (columns ? [] : sentences))
        .flatMap(({ text, facts }) => (facts.length > 0 ? oneLine(text.replace(/ ?\{\{.*?\}\}/g, '')) : []));
      return gradePassages(model, task, at === 0 || sections.length <= 2 ? 'The whole task' : title, lines);
    }),
  );
}

function shares(briefs: PassageGrade[][][]): Record<string, number> {
  const share = (grades: PassageGrade[], ...kinds: PassageGrade[]): number =>
    percent({ count: grades.filter((grade) => kinds.includes(grade)).length, of: grades.length });
  const [all, summaries] = [briefs.flat(2), briefs.flatMap(([summary]) => summary ?? [])];
  return {
    lines: all.length,
    key: all.filter((grade) => grade === 'key').length,
    'key or useful, %': share(all, 'key', 'useful'),
    'empty, %': share(all, 'empty'),
    'key or useful in the summary, %': share(summaries, 'key', 'useful'),
  };
}

const briefs = await Promise.all(folders.map(gradesOf));
const rows = folders.map((folder, at) => [basename(folder), shares([briefs[at]!])]);
console.table(Object.fromEntries([...rows, ['all', shares(briefs)]]));
