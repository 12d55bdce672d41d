import { describe, expect, it } from 'vitest';
import { checkQuantities, unsupportedQuantities } from '../../../shared/text/quantities/index.ts';

const check = (claim: string, ...evidence: string[]) => checkQuantities(claim, evidence);
const statuses = (claim: string, ...evidence: string[]) => [
  ...new Set(check(claim, ...evidence).map(({ status }) => status)),
];

describe('a right sentence is found stated', () => {
  it.each([
    ['The port handles 3,400 ships.', 'Der Hafen fertigt in der Regel 3.400 Schiffe ab.'],
    ['Die Brücke ist mit 7,5 Mio. € veranschlagt.', 'The bridge is budgeted at €7.5 million.'],
    ['Debt is €2.3 trillion.', 'Die Schulden liegen bei 2,3 Billionen Euro.'],
    ['The fund holds €6 billion.', 'El fondo dispone de 6 mil millones de euros.'],
    ['The fund holds €6 billion.', 'El fondo dispone de 6.000 millones de euros.'],
    ['The loan is €1.8 billion.', "Le prêt s'élève à 1,8 milliard d’euros."],
    ['The fair drew 48,315 visitors.', 'Le salon a attiré 48 315 visiteurs.'],
    ['The fair drew 48,315 visitors.', 'Visiteurs : 48\u202F315'],
    ['Exports were $2.7 billion.', 'Le esportazioni sono state di 2,7 miliardi di dollari.'],
    ['The dam cost R$ 3.1 billion.', 'A barragem custou R$ 3,1 bilhões.'],
    ['The dike cost €45 million.', 'De dijk kostte € 45 miljoen.'],
    ['The town has 38,000 residents.', 'Miasto ma 38 tys. mieszkańców.'],
    ['Profit was ¥120 million.', '利益は1億2000万円だった。'],
    ['Sales were ₩1.2 trillion.', '매출은 1조 2천억 원이었다. 매출 ₩1조 2000억'],
    ['The grant is Rs 250 million.', 'The grant is ₹25 crore.'],
    ['It has 640 beds.', 'يضم المستشفى ٦٤٠ سريرا.'],
    ['The quay cost DKK 90 million.', 'The quay cost 90 million kroner.'],
    ['It took 18 months.', 'It took a year and a half.'],
    ['Rents rose 7.2%.', 'Die Mieten stiegen um 7,2 Prozent.'],
    ['The trip takes 90 minutes.', 'Le trajet dure 1,5 heure.'],
  ])('across separators, scales and units: %s', (claim, evidence) => {
    expect(statuses(claim, evidence)).toEqual(['stated']);
  });

  it.each([
    'Die Wahl ist am 9. Oktober 2026.',
    'Le vote a lieu le 9 octobre 2026.',
    'La votación es el 9 de octubre de 2026.',
    'Il voto è il 9 ottobre 2026.',
    'A votação é em 9 de outubro de 2026.',
    'De stemming is op 9 okt. 2026.',
    'Głosowanie odbędzie się 9 października 2026.',
    '투표는 2026년 10월 9일이다.',
  ])('across the names of months: %s', (foreign) => {
    const english = 'The vote is on 9 October 2026.';
    expect([statuses(english, foreign), statuses(foreign, english)]).toEqual([['stated'], ['stated']]);
  });

  it.each([
    ['Orders were down 12.4%.', 'Item: Orders; Change: (12.4)%'],
    ['Orders changed by -12.4%.', 'Item: Orders; Change: (12.4%)'],
    ['It lost $73 million.', 'Net result: $(73) million'],
    ['The result was -$73 million.', 'Item: Net result; 2025 ($m): (73)'],
    ['Rent was $264 million.', 'Costs (in millions) › Item: Rent; 2025: $264'],
    ['Rent was $264 million.', 'Costs, in millions of dollars › Item: Rent; 2025: 264'],
    ['Rent was £264,000.', "Costs (£'000) › Item: Rent; 2025: 264"],
    ['Die Miete betrug 264 Millionen Euro.', 'Angaben in Mio. € › Posten: Miete; 2025: 264'],
    ['Rent was ¥264 million.', '単位：百万円 › 項目: 賃料; 金額: 264'],
    ['It expects $30–40M.', 'It expects between $30 million and $40 million.'],
    ['It expects $30 million to $40 million.', 'Outlook: $30-40m'],
    ['It expects €30–40 million.', 'Sie erwartet zwischen 30 und 40 Millionen Euro.'],
    ['Sales rose in fiscal 2026.', 'Sales rose in FY26.'],
    ['Sales rose in FY2025/26.', 'Sales rose in 2025–26.'],
  ])('across layouts: %s from %s', (claim, evidence) => {
    expect(statuses(claim, evidence)).toEqual(['stated']);
  });

  it('takes a scale from a setting that comes as a string of its own', () => {
    expect(statuses('Rent was $264 million.', 'All amounts in $ millions', 'Item: Rent; 2025: 264')).toEqual([
      'stated',
    ]);
  });
});

describe('code abstains, and suspects nothing,', () => {
  it.each([
    ['an unseen caption', 'Rent was $264 million.', 'Item: Rent; Now: 264; Before: $251 million'],
    ['a cell with a currency only', 'Rent was $264 million.', 'Item: Rent; Now: $264'],
    ['a short form of a scale', 'Rent was $4 billion.', 'The rent was $4 bil.'],
    ['a foreign separator in English', 'It has 52,000 residents.', 'The town has 52.000 residents.'],
    ['a rate in words', 'It goes at 40 mph.', 'It goes at 40 miles per hour.'],
    ['a rounded cell', 'Rent was $1.3 billion.', 'Item: Rent; Now: 1,264'],
    ['an unknown scale word', 'Die Miete betrug 264 TEUR.', 'Rent was €264,000.'],
    ['an unknown unit', 'The field is 30 hectares.', 'Shamba lina hekta 30.'],
    ['a separator that nothing settles', 'It has 4,700 members.', 'Mitglieder: 4.700'],
    [
      'a number in foreign words',
      'The board has 11 members.',
      'Der Vorstand hat elf Mitglieder und tagt mit 40 Gästen.',
    ],
    ['a foreign quarter', 'Im 3. Quartal stieg der Absatz.', 'Sales rose in Q3.'],
    ['a quarter in foreign words', 'Sales rose in Q3.', 'Les ventes ont augmenté au troisième trimestre.'],
    ['a figure that has a word of its own', 'The fee is $0 for 100% of pupils.', 'It is free for all pupils.'],
    ['a name that is spelled otherwise', 'It cuts CO2 and has SOC 2.', 'It cuts carbon dioxide and has SOC II.'],
    ['a name that the evidence leaves out', '4x4me and 3b2k run the hub.', 'We run the hub for 3 years.'],
    ['an idiom', 'The desk is staffed 24/7.', 'The desk never closes.'],
    ['a fiscal year', 'Sales rose in fiscal 2025.', 'Sales rose in the year to January 2026.'],
    ['a fiscal quarter', 'Sales rose in Q1 FY26.', 'Sales rose from October to December 2025.'],
    ['an unknown form of date', 'It opened in June 2021.', 'Opened: 06/2021'],
    ['a row that lost its columns', 'The second plant has 215 staff.', 'Staff 130 215 480'],
    ['a day without its month', '20日开赛', '7月19日至20日'],
    ['a counted word', 'Its two mills are in Ayr and Troon.', 'It has a mill in Ayr. It has a mill in Troon.'],
  ])('at %s', (_, claim, evidence) => {
    const open = check(claim, evidence).filter(({ status }) => status !== 'stated');
    expect(new Set(open.map(({ status, isSuspect }) => (isSuspect ? 'suspect' : status)))).toEqual(new Set(['unsure']));
    expect(unsupportedQuantities(claim, [evidence], { exact: true })).toEqual([]);
  });
});

describe('code abstains, but names the figure that seems at odds,', () => {
  it.each([
    ['another currency', 'It costs $9.', 'It costs €9.', '€9'],
    ['another unit', 'It rose 3%.', 'It rose 3 percentage points.', '3 percentage points'],
    ['another period', 'Rent is $900 a week.', 'Rent is $900 per month.', '$900'],
    ['a lost sign', 'The yield was 0.4%.', 'The yield was −0.4%.', '−0.4%'],
    ['a lost scale', 'Rent was $264.', 'Rent ($M): 264', '264'],
    ['a turned hedge', 'It has fewer than 40 vans.', 'It has more than 40 vans.', '40'],
    ['a copied separator', 'The mill has 2.350 workers.', 'Die Mühle hat 2.350 Arbeiter.', '2.350'],
    ['a copied comma', 'The diesel costs €1,729.', 'Der Diesel kostet in der Stadt 1,729 Euro.', '1,729 Euro'],
    ['a currency without its country', 'It costs $90.', 'It costs 90 kroner.', '90 kroner'],
    ['a version with a zero', 'It needs version 4.1.', 'It needs version 4.10.', 'version 4.10'],
    ['a number word', 'It has five offices.', 'It has three offices.', 'three'],
    ['another version', 'It needs Python 3.10.', 'It needs Python 3.1.', 'Python 3.1'],
  ])('at %s', (_, claim, evidence, text) => {
    expect(check(claim, evidence)).toMatchObject([{ status: 'unsure', isSuspect: true, given: { text } }]);
  });
});

describe('different', () => {
  it.each([
    ['The hall seats 860 people.', 'The hall holds 680 people.'],
    ['The roof cost $47 million.', 'The roof cost $41 million and took 47 weeks.'],
    ['The roof cost €3 million.', 'Das Dach kostete 3 Milliarden Euro.'],
    ['Die Quote liegt bei 6,1 %.', 'Die Quote liegt bei 4,8 Prozent.'],
    ['Il voto è il 9 luglio 2026.', 'Il voto è il 9 ottobre 2026.'],
    ['利益は3兆円だった。', '利益は3億円だった。'],
    ['The roof cost £350 million.', 'The roof cost £350,000 in all.'],
    ['Files may be 5 MB.', 'Files may be 5 GB.'],
    ['It has more than 40 vans.', 'It has 31 vans.'],
    ['Sales rose in FY23.', 'Sales rose in FY24.'],
  ])('is said of "%s" against "%s"', (claim, evidence) => {
    expect(statuses(claim, evidence)).toEqual(['different']);
  });

  it.each([
    ['a difference', 'Sales grew by $35m.', 'Sales went from $110m to $145m.'],
    ['a total', 'The three cost $410.', 'They cost $110, $130 and $170.'],
    ['a sum of units', 'It takes 100 minutes.', 'It takes 1 hour 40 minutes.'],
    ['a period in one word', 'It costs $180 annually.', 'It costs $15 monthly.'],
    ['a remainder', '62% stayed.', '38% left.'],
    ['another period', 'It costs $180 a year.', 'It costs $15 a month.'],
    ['a count of something else', 'It has 14 vans.', 'It has 19 drivers.'],
    ['a more exact figure', 'It has 43 vans.', 'It has more than 40 vans.'],
    ['a foreign hedge', 'Die Firma hat mehr als 40 Wagen.', 'Die Firma hat 54 Wagen.'],
    ['one of several dates', 'It won in 2012.', 'It began in 2004 and moved in 2017.'],
    ['a relative date', 'It opened in 2025.', 'Report 2026 › It opened last year.'],
    ['a figure that is already used', 'Since 2019 it has grown, most in 2023.', 'It grew most in 2023.'],
  ])('is not said of %s', (_, claim, evidence) => {
    expect(statuses(claim, evidence)).not.toContain('different');
  });
});

it.each([
  ['It employs 340 people.', 'It is a large employer.'],
  ['It opened in 2019.', 'It opened with 12 rooms.'],
  ['Die Miete stieg um 7,4 %.', 'Die Miete stieg in der Stadt deutlich.'],
])('finds the figure of "%s" absent', (claim, evidence) => {
  expect(statuses(claim, evidence)).toEqual(['absent']);
});
