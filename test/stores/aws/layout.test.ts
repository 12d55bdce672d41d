import { expect, it } from 'vitest';
import { jobOfKey } from '../../../shared/stores/aws/layout.ts';

it.each([
  ['bundles/q3/task.md', { kind: 'report', name: 'q3' }],
  ['bundles/Q3 热泵/docs/a.zip', { kind: 'report', name: 'Q3 热泵' }],
  ['bundles/q3.zip', { kind: 'report', name: 'q3' }],
  ['audits/v1.2/report.md', { kind: 'audit', name: 'v1.2' }],
  ['bundles/stray.pdf', undefined],
  ['bundles/', undefined],
  ['bundles//a.md', undefined],
  ['bundles/../a.md', undefined],
  ['reports/q3/report.md', undefined],
  ['audit-results/q3/audit.json', undefined],
])('%s belongs to %o', (key, job) => {
  expect(jobOfKey(key)).toEqual(job);
});
