import { expect, it } from 'vitest';
import { reportFolder } from '../../../support/report-folder.ts';

async function brief(task: string, ...pages: string[]) {
  const report = await reportFolder('embedded');
  await report.write({ task, sources: pages.map((content, at) => ({ path: `page-${at}.md`, content })) });
  return report.body();
}

it('states the figures of sources on the subject, though they share no word with the task', async () => {
  const body = await brief(
    'What is the state of the project?',
    'The Harbour Bridge project is 60% complete. The budget is $480 million.',
    'Construction of the bridge employs 1,200 workers.',
    'A sourdough loaf needs 45 minutes in a hot oven.',
  );
  for (const figure of ['60%', '$480 million', '1,200']) expect(body).toContain(figure);
  expect(body).not.toMatch(/sourdough|## Gaps/);
});

it.each([
  ['How did the company perform last year?', 'Revenue was $5 million over the twelve months.', '$5 million'],
  ['公司去年的经营情况如何？', '星河公司2024年营业收入为3.2亿元，同比增长18%。该年度净利润为4500万元。', '4500万元'],
])('answers the open task “%s” with what there is', async (task, page, figure) => {
  const body = await brief(task, page);
  expect(body).toContain(figure);
  expect(body).not.toMatch(/## (?:Gaps|资料缺口)/);
});

it('still names a pointed question as a gap', async () => {
  expect(await brief('Who won the regatta?', 'The island ferry makes 9 crossings on every weekday.')).toContain(
    'The sources do not answer: Who won the regatta?',
  );
});
