import { expect, it } from 'vitest';
import { extract } from '../../../../shared/engines/embedded/writing/extract.ts';
import { splitUnits } from '../../../../shared/text/units.ts';

const brief = { task: 'Ferries', title: 'Ferries', language: 'en', topics: [] };

function findings(source, roles = []) {
  const units = splitUnits(source).map((unit, index) => ({ ...unit, role: roles[index] }));
  return extract(brief, [{ title: 'Ferry news', units }])[0];
}

it.each([
  ['The ferry is new. It carries 300 people.', ['The ferry is new. It carries 300 people.']],
  ['## Night ferry\n\nIt sails at 23:00.', ['Night ferry – It sails at 23:00.']],
  ['Submit claims under section 8 within 30 days.', ['Submit claims under section 8 within 30 days.']],
  ['However, fares rose by 4% (Fig. 2b).', ['Fares rose by 4%.']],
  ['We carried 2 million people.', ['“We carried 2 million people.”']],
  [
    'To board, drivers must:\n\n- show a ticket\n- stop the engine',
    ['To board, drivers must: show a ticket; stop the engine.'],
  ],
  ['## Night ferry\n\n- Fare: $12', ['Night ferry – Fare: $12']],
  ['此外，渡轮每天运送乘客3000人。该航线于2020年开通。', ['渡轮每天运送乘客3000人。该航线于2020年开通。']],
  ['The ferry carries 300 people (Ferries Explained – Harbour Blog ).', ['The ferry carries 300 people.']],
  ['To compile this news, clerks rang 40 ports.', ['To compile this news, clerks rang 40 ports.']],
  ['## Results for 2023\n\nRevenue was $380 million.', ['Results for 2023 – Revenue was $380 million.']],
  ['Pier I employs 156 people.', ['Pier I employs 156 people.']],
  ['Phase I cost $4 million.', ['Phase I cost $4 million.']],
  ['I counted 40 ferries.', ['“I counted 40 ferries.”']],
  ['Tern: Tern is the newest ferry.', ['Tern is the newest ferry.']],
  ['2.渡轮每天运送乘客3000人。', ['渡轮每天运送乘客3000人。']],
  ['| Port | Fare |\n|---|---|\n| Avon | 5 |\n| Port | Fare |', ['Port: Avon; Fare: 5']],
  ['Die Fähre befördert täglich 300 Personen.', ['Die Fähre befördert täglich 300 Personen.']],
])('states %j', (source, texts) => {
  expect(findings(source).map((finding) => finding.text)).toEqual(texts);
});

it.each([
  'It carries 300 people.',
  'These fares are lower than before.',
  'We show in Fig. 3 that the fares fell.',
  'The ferry, which was built in 2020, relies on the power of ...',
  'The ferry relies on batteries that were built to',
  'and the fares fell by a third.',
  'Ten Great Ferries of the World.',
  'In this post, we look at ferries.',
  'For more information, see the timetable.',
  'Is the ferry safe?',
  'Published: 3 May 2026',
  'Current affiliation: Avon Marine Institute, Avon 40210.',
  'The 🚢 Ferry Index aims to rank every ferry.',
  'Tern is the fastest of the 12 boats from that fleet.',
  '- Deck sizes: 40 and 60 seats\n- Deck sizes: 80 and 90 seats',
  '| The Avon Bank Ferry Cup of 2026 | Country | Wales |\n|---|---|---|\n| Teams | 13 |',
  '他表示，票价将在明年继续下降。',
])('finds nothing that stands alone in %j', (source) => {
  expect(findings(source)).toEqual([]);
});

it('gives a required unit a finding however poor it is, and a context unit none of its own', () => {
  const found = findings('The ferry is new. The pier is old.\n\nIt sank', ['context', undefined, 'required']);
  expect(found.map((finding) => finding.units)).toEqual([[1], [2]]);
});
