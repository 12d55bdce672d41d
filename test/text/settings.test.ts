import { describe, expect, it } from 'vitest';
import { findQuantities } from '../../shared/text/quantities/index.ts';
import { inSetting } from '../../shared/text/setting.ts';
import { splitUnits } from '../../shared/text/units.ts';

/** Each unit as a judge reads it. */
const read = (source: string) => splitUnits(source).map(({ text, setting }) => inSetting(text, setting));
const TABLE = '| Berth | Fee |\n|-|-|\n| North | 40 |';

describe('headings', () => {
  it('stay with a unit from the outermost in, until one of their level follows', () => {
    expect(read('# Marina\n\n## Winter\n\n### Fees\n\nA berth costs £40.\n\n## Summer\n\nA berth costs £65.')).toEqual([
      'Marina › Winter › Fees › A berth costs £40.',
      'Marina › Summer › A berth costs £65.',
    ]);
  });

  it('include a bold label, which ends at the next', () => {
    expect(read('# Marina\n\n**Members**\n\nParking is free.\n\n**Visitors**\n\nParking costs £3.')).toEqual([
      'Marina › Members › Parking is free.',
      'Marina › Visitors › Parking costs £3.',
    ]);
  });
});

describe('lead-ins and conditions', () => {
  it.each([
    ['a colon', 'None of these is true:'],
    ['a full stop', 'These beliefs are all mistaken.'],
  ])('that end in %s stay with every item', (_, lead) => {
    expect(read(`${lead}\n\n- Eels bite.\n- Tides are free.`).slice(1)).toEqual([
      `${lead} › Eels bite.`,
      `${lead} › Tides are free.`,
    ]);
  });

  it('stay through nested lists, and end with their list', () => {
    const source =
      'If the lease ends early:\n\n- The tenant pays:\n  - a fee of £900\n- Keys go back.\n\nRent is monthly.';
    expect(read(source).slice(2)).toEqual([
      'If the lease ends early: › The tenant pays: › a fee of £900',
      'If the lease ends early: › Keys go back.',
      'Rent is monthly.',
    ]);
  });

  it('stay with a paragraph that they announce', () => {
    expect(read('The rumour ran as follows:\n\nThe pier will close. Staff will go.').slice(1)).toEqual([
      'The rumour ran as follows: › The pier will close.',
      'The rumour ran as follows: › Staff will go.',
    ]);
  });

  it('stay with items that a line of text or a block of code interrupts', () => {
    const source = 'Never do these:\n\n1. Moor at the slip.\n\n   It blocks the lifeboat.\n\n2. Refuel at night.';
    expect(read(source).slice(1)).toEqual([
      'Never do these: › Moor at the slip.',
      'Never do these: › Moor at the slip. › It blocks the lifeboat.',
      'Never do these: › Refuel at night.',
    ]);
    expect(read('Never do these:\n\n1. Run it.\n\n   ```\n   purge\n   ```\n\n2. Refuel at night.').at(-1)).toBe(
      'Never do these: › Refuel at night.',
    );
  });

  it('do not cross a heading', () => {
    expect(read('Only in a storm:\n\n## Daily\n\n- Check the ropes.').at(-1)).toBe('Daily › Check the ropes.');
  });

  it('include a note on units under a table', () => {
    expect(read(`${TABLE}\n\nAll fees in thousands.`)[0]).toBe('All fees in thousands. › Berth: North; Fee: 40');
  });
});

describe('struck text', () => {
  it.each([
    ['The fee is ~~£40~~ £55.', ['The fee is £55.']],
    ['The fee is <del>£40</del> £55.', ['The fee is £55.']],
    ['~~Dogs are welcome. Cats too.~~ No pets.', ['No pets.']],
    ['- ~~Dredge the basin~~\n- Paint the hut', ['Paint the hut']],
    [`${TABLE}\n| ~~South~~ | ~~70~~ |`, ['Berth: North; Fee: 40']],
    ['It takes ~5 to ~8 days.', ['It takes ~5 to ~8 days.']],
  ])('in %j is not said', (source, units) => {
    expect(read(source)).toEqual(units);
  });

  it('leaves a quote where it was', () => {
    const source = '~~Open all year.~~ Closed in March.';
    const [{ start, end }] = splitUnits(source) as [{ start: number; end: number }];
    expect(source.slice(start, end)).toBe('Closed in March.');
  });

  it('does not leave the text under a struck heading under the one before', () => {
    expect(read('## Current fees\n\nA berth costs £55.\n\n## ~~Old fees~~\n\nA berth costs £40.').at(-1)).not.toContain(
      'Current',
    );
  });
});

describe('an empty tick box', () => {
  it.each(['- [ ] ', '* [ ] ', '1. [ ] ', '☐ ', '- ☐ '])(
    'written as %j stays with each sentence of its item',
    (mark) => {
      expect(read(`${mark}The hull is sound. The pump works.`)).toEqual(['☐ The hull is sound.', '☐ The pump works.']);
    },
  );

  it('is not given to the ticked item after it, and stays above nested ones', () => {
    expect(read('- [ ] Insured\n  - Cover of £2m\n- [x] Surveyed')).toEqual([
      '☐ Insured',
      '☐ Insured › Cover of £2m',
      'Surveyed',
    ]);
  });

  it('stays in a cell and within a line', () => {
    expect(read('| Check | Done |\n|-|-|\n| Flares | [ ] |\n\n# Form\n\nInsured: [ ] Yes [x] No')).toEqual([
      'Check: Flares; Done: [ ]',
      'Form › Insured: [ ] Yes [x] No',
    ]);
  });
});

describe('a footnote', () => {
  it.each([
    ['Mooring is free.\\*', '\\* For the first night only.'],
    ['Mooring is free†.', '† For the first night only.'],
    ['Mooring is free.[^1]', '[^1]: For the first night only.'],
    ['Mooring is free.²', '² For the first night only.'],
  ])('stays with %j', (sentence, note) => {
    const [first, second] = read(`${sentence} Water costs £2.\n\n${note}`);
    expect(first).toMatch(/^Mooring is free.* \[For the first night only\.\]$/);
    expect(second).toBe('Water costs £2.');
  });

  it('stays with its row, or with every row if the header calls on it', () => {
    const rows = (header: string, cell: string) =>
      read(`| Berth | ${header} |\n|-|-|\n| North | ${cell} |\n| South | 70 |\n\n† Before tax.`);
    expect(
      rows('Fee', '40†')
        .slice(0, 2)
        .map((row) => row.includes('Before tax')),
    ).toEqual([true, false]);
    expect(
      rows('Fee†', '40')
        .slice(0, 2)
        .map((row) => row.includes('Before tax')),
    ).toEqual([true, true]);
  });

  it('stays with what stands under a heading that calls on it', () => {
    expect(read('## Fees†\n\nA berth costs £40.\n\n† Proposed, and not yet agreed.')[0]).toContain('not yet agreed');
  });
});

describe('numbers in brackets', () => {
  it('stay where they are a range', () => {
    expect(read('The depth must lie in [2, 9] metres, or [10-12] at a spring tide.')).toEqual([
      'The depth must lie in [2, 9] metres, or [10-12] at a spring tide.',
    ]);
  });

  it('go where a text cites by number', () => {
    expect(read('Silt builds up [1]. Dredging helps [2]. It is costly [3]. Many agree [1, 2].').at(-1)).toBe(
      'Many agree.',
    );
  });
});

describe('a figure that touches an unreadable mark', () => {
  it.each([
    'It froze at \ufffd25 degrees.',
    'The loss was \ufffd$4,200.50.',
    'It weighs 1\ufffd5 tonnes.',
    'It cost 1 250 0\ufffd0 in all.',
    'It rose by 12\ufffd last time.',
    'It is due on 12/0\ufffd/2026.',
    '| Berth | Fee |\n|-|-|\n| North | 4\ufffd.50 |',
    '## Depth \ufffd3\n\nIt is shallow.',
  ])('is not given by %j', (source) => {
    const [unit] = read(source);
    expect(unit).toContain('\ufffd');
    expect(findQuantities(unit!)).toEqual([]);
  });

  it('leaves the others', () => {
    expect(read('The caf\ufffd sold 40 buns at \ufffd2 each.')).toEqual(['The caf\ufffd sold 40 buns at \ufffd each.']);
  });
});

describe('what only happens to stand near', () => {
  it('gives each sentence of a transcript its own speaker, and no note of a noise', () => {
    const turns = 'Ann: It costs nine pounds, {laugh} I think. That is too much,\nBob: Agreed.\n'.repeat(5);
    expect(read(turns).slice(0, 3)).toEqual([
      'Ann: It costs nine pounds, … I think.',
      'Ann: › That is too much,',
      'Bob: Agreed.',
    ]);
  });

  it('drops hesitations from English speech, and keeps the same words in German', () => {
    const english = 'Ann: Um, uh the lid is um, the part that we have to change uh.\nBob: Uh-huh, it is the drum.\n';
    expect(read(english.repeat(5)).slice(0, 2)).toEqual([
      'Ann: The lid is the part that we have to change.',
      'Bob: Uh-huh, it is the drum.',
    ]);
    const german = 'Anna: Der Preis steigt um drei Euro, und das ist nicht viel.\nBert: Um acht ist es zu spät.\n';
    expect(read(german.repeat(5)).slice(0, 2)).toEqual(german.trim().split('\n'));
  });

  it('takes a paragraph within a numbered list for no lead-in of the items below', () => {
    const rules = 'a) if the boat sinks;\n\nb) if it is sold.\n\n2. Fees are rounded up.';
    expect(read(rules).at(-1)).toBe('Fees are rounded up.');
    expect(read('(1) Fees are due.\n\nCash is refused.\n\n(2) Dogs go free.').at(-1)).toBe('Dogs go free.');
    expect(read('These were struck out:\n\n4. Dogs go free.').at(-1)).toMatch(/^These were struck out/);
  });

  it('takes no preamble for the lead-in of long clauses, unless it points at them', () => {
    const clauses = `\n\n1. ${'The tenant keeps the roof sound, '.repeat(8)}always.`;
    expect(read(`This is a lease. It binds both parties.${clauses}`).at(-1)).toMatch(/^The tenant/);
    expect(read(`This is a lease. The following were struck out.${clauses}`).at(-1)).toMatch(/^The following/);
  });

  it('takes neither a stray word nor an edit link for part of a setting', () => {
    expect(read(`## Fees[edit]\n\n${TABLE}\n\nundefined`)[0]).toBe('Fees › Berth: North; Fee: 40');
  });

  it('ends no sentence at a German ordinal, or within a wrapped link', () => {
    expect(read('Wer das 52. Lebensjahr vollendet hat, zahlt bis zum Ablauf des 31. März nichts.')).toHaveLength(1);
    expect(read('- See [the Harbour Dues\n  Order](https://example.org/) for rates')).toEqual([
      'See the Harbour Dues Order for rates',
    ]);
  });
});
