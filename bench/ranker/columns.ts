// How often the embedded engine ranks a table by the column that a question means: npx tsx bench/ranker/columns.ts
import { textModels } from '../../shared/engines/embedded/models/index.ts';
import { queryTables } from '../../shared/engines/embedded/tables/index.ts';
import type { ColumnView, TableView } from '../../shared/engines/table-query.ts';
import { memoryTable } from '../../shared/stores/memory.ts';
import { COLUMN_TABLES } from './column-cases.ts';

const models = textModels({ signal: new AbortController().signal }, memoryTable())([], 'Which is the highest?');
const results = [0, 1].map(() => ({ right: 0, wrong: 0, 'not ranked': 0, 'rightly not ranked': 0 }));
for (const [at, { title, rows, columns, asked }] of COLUMN_TABLES.entries()) {
  const plain = { distinct: 100, blanks: 0, isProse: false, likely: [] };
  const figures = columns.split('|').map((column): ColumnView => {
    const [name, meaning] = column.split(': ');
    return { ...plain, name: name!, meaning, kind: 'number' };
  });
  const table: TableView = {
    title,
    location: title,
    setting: [],
    columns: [{ ...plain, name: rows, kind: 'text' }, ...figures],
    rowCount: 100,
    sample: [],
    isLarge: true,
  };
  for (const [task, meant] of Object.entries(asked)) {
    const brief = { task, title, language: 'en', topics: [{ title: task, questions: [task] }] };
    const [placed] = await queryTables(brief, [table], models);
    const ranked = placed!.find(({ query }) => query.rank)?.query.figures[0]?.column;
    const outcome = ranked ? (ranked === meant ? 'right' : 'wrong') : meant ? 'not ranked' : 'rightly not ranked';
    results[Number(at >= COLUMN_TABLES.length / 2)]![outcome]++;
  }
}
console.table({ development: results[0], 'held back': results[1] });
