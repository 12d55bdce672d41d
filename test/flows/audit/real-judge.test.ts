import { expect, it } from 'vitest';
import { audit } from '../../../shared/api/audit.ts';

// With the embedded engine's own models.

const PAGES = [
  '# Orchard accounts\n\nThe orchard sold 800 crates in 2022. It sold 1,000 crates in 2023.\n\nThe new press cost £14,000. The cold store cost £31,000.',
  '# Growing apples\n\n## Misconceptions\n\n- Apple trees bear fruit without any pollination by insects.\n\n## Pruning\n\nYoung apple trees are pruned in late winter.',
  '# Tariff\n\nThis page has been withdrawn.\n\nA crate of dessert apples costs £18 at the gate.',
  '# Boxes\n\n## Small\n\nThe box is delivered once a month by post.\n\n## Family\n\nThe box is delivered once a week by van.',
  '# Lease\n\nThe tenant may not sublet the lower field to other growers.',
  '# Kelterei\n\nDas Hofcafé ist montags geschlossen.\n\n## Wasser\n\nDer Brunnen ist im heißen Sommer ausgetrocknet.\n\n## Schäden\n\nEin schwerer Hagelsturm hat die Hälfte der Birnen zerstört.',
  '# Members\n\nMembership of the cider club costs £20 a month.\n\nMembers save up to 40% on bottled juice.\n\nA guided tour of the press lasts 45–60 minutes.',
  '# Bees\n\n## Common myths\n\nHoneybees sleep through the whole winter. In fact, the colony stays awake and clusters for warmth. Every bee dies after it stings.',
  '# Picking rules 2021\n\nPickers are paid £9 for each full basket.\n\nLadders must be carried by two people at all times.',
  '# Picking rules 2024\n\nThis document supersedes Picking rules 2021.\n\nLadders must be carried by two people at all times.',
  '# Storage\n\nAfter a long debate among the growers, the cooperative leased a barn beside the old railway halt, where 640 bins are stacked over the winter and checked by the warden.',
];

async function claimIn(lines: string) {
  const sources = PAGES.map((content, at) => ({
    url: `https://${at}.example/`,
    title: /# (.*)/.exec(content)![1],
    content,
  }));
  const list = sources.map(({ url }, at) => `[${at + 1}] ${url}`).join('\n');
  const markdown = `Young apple trees are pruned in late winter [2].\n\n${lines}\n\n## Sources\n\n${list}`;
  return (await audit({ markdown }, { sources: { sources } })).claims[1];
}

async function outcomeOf(lines: string) {
  const claim = await claimIn(lines);
  return claim && (claim.verdict === 'supported' ? claim.kind : 'refused');
}

it.each([
  ['Sales rose 25% to 1,000 crates in 2023 [1].', 'calculation'],
  ['Sales fell 25% to 1,000 crates in 2023 [1].', 'refused'],
  ['Sales rose 35% to 1,000 crates in 2023 [1].', 'refused'],
  ['The new press and the cold store together cost £45,000 [1].', 'calculation'],
  ['The new press cost £45,000 [1].', 'refused'],
  ['Apple trees bear fruit without any pollination by insects [2].', 'refused'],
  ['A crate of dessert apples costs £18 at the gate [3].', 'refused'],
  ['## Small\n\nThe box is delivered once a week by van [4].', 'refused'],
  ['## Family\n\nThe box is delivered once a week by van [4].', 'finding'],
  ['The tenant may sublet the lower field to other growers [5].', 'refused'],
  ['A severe hailstorm destroyed half of the pears [6].', 'finding'],
  ['Insist on a soil survey before buying.', 'assessment'],
  ['The owners should sell, because the county has condemned their barn.', 'refused'],
  ['We would not pay more, as profits fell by 60%.', 'refused'],
  ['## The owner was jailed for smuggling', 'refused'],
  ['Membership of the cider club costs £240 a year [7].', 'calculation'],
  ['Membership of the cider club costs £200 a year [7].', 'refused'],
  ['Members save as much as 40% on bottled juice [7].', 'finding'],
  ['A guided tour of the press lasts between 45 and 60 minutes [7].', 'finding'],
  ['A honeybee colony stays awake and clusters for warmth [8].', 'finding'],
  ['Ladders must always be carried by two people.', 'finding'],
  ['In 2021 pickers were paid £9 for each full basket [9].', 'finding'],
  ['## Costs and sales at the orchard', undefined],
])('finds "%s" to be: %s', async (lines, outcome) => expect(await outcomeOf(lines)).toBe(outcome), 120_000);

it.each([
  ['Members save 40% on bottled juice [7].', 'partial', 'up to 40%'],
  ['A guided tour of the press lasts 60 minutes [7].', 'partial', '45–60 minutes'],
  ['Honeybees sleep through the whole winter [8].', 'contradicted', 'Common myths'],
  ['Every bee dies after it stings [8].', 'unconfirmed', 'cannot tell'],
  ['Pickers are paid £9 for each full basket [9].', 'contradicted', 'Superseded by Picking rules 2024'],
  ['The cooperative keeps 460 bins in a leased barn [11].', 'wrongFigure', 'gives 640'],
  ['The cooperative did not lease a barn near the railway [11].', 'contradicted', 'negation'],
  ['The cooperative leased a barn beside the railway to cut its haulage bills [11].', 'unconfirmed', ''],
  ['Customs officers seized forged export certificates during a dawn raid [11].', 'unsupported', ''],
])(
  'lists "%s" as %s',
  async (line, fault, reason) =>
    expect(await claimIn(line)).toMatchObject({ fault, reason: expect.stringContaining(reason) }),
  120_000,
);
