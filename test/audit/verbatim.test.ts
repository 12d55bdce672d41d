import { expect, it } from 'vitest';
import { passagesOf } from '../../shared/audit/retrieval.ts';
import { isVerbatim } from '../../shared/audit/verbatim.ts';

const passages = passagesOf([
  'It is not true that the north pier was closed for the whole winter. The south pier was rebuilt in granite at a cost of 4.',
  '## Rules\n\nTo get a berth, a boat must:\n\n- carry a valid insurance certificate\n- be under twelve metres long',
  'The grant does not cover:\n\n- repairs to privately owned moorings in the inner harbour',
  '| Pier | Length in metres | Width in metres |\n|---|---|---|\n| North | 40 | 6 |',
]);

it.each([
  ['“The south pier was rebuilt in granite at a cost of 4.”', true],
  ['To get a berth, a boat must: carry a valid insurance certificate; be under twelve metres long.', true],
  ['Rules – To get a berth, a boat must – be under twelve metres long', true],
  ['Pier: North; Length in metres: 40; Width in metres: 6', true],
  ['Pier: North; Length in metres: 6; Width in metres: 40', false],
  ['The north pier was closed for the whole winter.', false],
  ['The south pier was rebuilt in granite at a cost of 4.5.', false],
  ['Repairs to privately owned moorings in the inner harbour', false],
])('finds "%s" word for word: %s', (claim, found) => {
  expect(passages.some((passage) => isVerbatim(claim, passage))).toBe(found);
});
