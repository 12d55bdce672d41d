import { describe, expect, test } from 'vitest';
import { readFiles, sourceOf } from '../../../testkit/read-bundle.ts';

const STYLES = `<style>.was { text-decoration: red line-through } .gone, .tab { display: none } .tab.open { display: block }
  @media (max-width: 30em) { .wide { display: none } } .fold:not(.open) { display: none }
  @media (min-width: 60em) { .lg\\:block { display: block } } a::before { display: none }</style>`;
const cells = (...row: string[]) =>
  `<table><tr><th>Plan<th>Berth<tr>${row.map((cell) => `<td>${cell}</td>`).join('')}</table>`;
const lastLine = async (html: string) =>
  (await sourceOf('a.html', STYLES + html)).text.split('\n').at(-1)!.replace(/ +/g, ' ');

test.each([
  ['Now <span class="was">$9 <b>a day</b></span> $7', 'Now ~~$9~~ **~~a day~~** $7'],
  ['Now <span class="text-sm line-through">$9</span> $7', 'Now ~~$9~~ $7'],
  [cells('Day', '<del>9</del>'), '| Day | ~~9~~ |'],
  ['Pay $7<span class="gone"> or $3</span><i style="visibility: hidden">0</i>', 'Pay $7'],
  ['Pay <span class="tab">$7</span> <span class="wide">a day</span>', 'Pay $7 a day'],
  ['Pay <span class="gone lg:block">$7</span> <span class="fold">a day</span>', 'Pay $7 a day'],
  ['Pay $19<sup>99</sup>', 'Pay $19.99'],
  ['Pay <sup>$</sup><b>19</b><sup>99</sup>', 'Pay $**19**.99'],
  ['Pay 19<sup>99</sup> €', 'Pay 19.99 €'],
  ['Pay <span>$19.99</span><span aria-hidden="true">$<span>19</span><span>99</span></span>', 'Pay $19.99'],
  ['It bears 40 N/mm<sup>2</sup> and 9 m/s<sup>2</sup>', 'It bears 40 N/mm^2 and 9 m/s^2'],
  ['It is 3×10<sup>−</sup><sup>4</sup>', 'It is 3×10^−4'],
  ['It is 10<span style="font-size: 7pt; position: relative; top: -3pt">6</span>', 'It is 10^6'],
  ['It is 3<sup>1</sup>⁄<sub>2</sub> m', 'It is 3 1⁄2 m'],
  ['It rose in 2021<sup>4</sup> to 12<sup>b</sup> on the 1<sup>st</sup>', 'It rose in 2021[4] to 12^b on the 1st'],
  ['It is 2<sup>n − 1</sup>', 'It is 2^(n − 1)'],
  ['<p><input type="checkbox" checked><code>npm</code>', '`npm`'],
  ['It is 10<sup>–3</sup>, and 3<sup>4</sup>=81', 'It is 10^−3, and 3^4=81'],
  ['It is 101<sub>2</sub> of CO<sub>2</sub>', 'It is 101\\_2 of CO2'],
  ['<ol type="a" start="3"><li>Rent</li></ol>', '- c. Rent'],
  ['<ol><li>Rent</li><li value="9">Repairs</li></ol>', '9. Repairs'],
  ['Give 5 <font face="Symbol">m</font>g', 'Give 5 μg'],
  ['It is <math><mn>2</mn><mfrac><mn>1</mn><mn>8</mn></mfrac></math> m', 'It is 2 1/8 m'],
  [
    'It is <span class="katex"><math><semantics><msup><mn>10</mn><mn>9</mn></msup><annotation>10^9</annotation></semantics></math><span>109</span></span> m',
    'It is 10^9 m',
  ],
  ['<p><input type="checkbox"> Lead pipes', '- [ ] Lead pipes'],
  ['Fee <input value="75"> a <select><option>day</option><option selected>week</option></select>', 'Fee 75 a week'],
  [cells('Day', '<i class="fa fa-check"></i>'), '| Day | ✓ |'],
  [cells('Day', '<svg><use href="/icons.svg#x-mark"></use></svg>'), '| Day | ✗ |'],
  [cells('Day', '<svg aria-label="Not included"><path/></svg>'), '| Day | Not included |'],
  [cells('Day', '<svg><path d="M0 0"/></svg>'), '| Day | \ufffd |'],
  ['<ul><li><i class="bi bi-check"></i> Water</li><li><i class="bi bi-x"></i> Power</li></ul>', '- [ ] Power'],
  ['<center><table></center><tr><th>Plan<th>Fee<tr><td>Day<td>7</table>', '| Day | 7 |'],
  ['<div class="share-price">It closed at $7.</div><div class="share-buttons">Post this</div>', 'It closed at $7.'],
])('%s', async (html, expected) => {
  expect(await lastLine(html)).toBe(expected);
});

test('keeps the prices that lie outside what looks like the article', async () => {
  const prose =
    '<p>Visiting yachts may stay on the outer pontoon, where water, power and showers are all close at hand.</p>';
  const cards = ['Day', 'Week'].map(
    (plan, index) => `<div><h3>${plan}</h3><span>€</span><span>${index + 1}5</span></div>`,
  );
  const { text } = await sourceOf(
    'a.html',
    `<div><div>${cards.join('')}</div></div><div><div class="content">${prose.repeat(12)}</div></div>`,
  );
  expect(text).toContain('### Day\n\n€15\n\n### Week\n\n€25');
});

test('an article that had to be found keeps its marks', async () => {
  const prose =
    '<p>The outer basin holds 10<sup>6</sup> litres, and a night there costs <s>£9</s> £7 in the winter.</p>';
  const { text } = await sourceOf('a.html', `<div><a href="/">Home</a></div><div>${prose.repeat(9)}</div>`);
  expect(text).toMatch(/^The outer basin holds 10\^6 litres, and a night there costs ~~£9~~ £7 in/);
});

test.each(['Untitled Document', 'PMC1234567', 'fees_v2.docx'])(
  'a page titled %s is named by its heading',
  async (title) => {
    expect((await sourceOf('a.html', `<title>${title}</title><h1>Berth fees</h1><p>They rose.</p>`)).title).toBe(
      'Berth fees',
    );
  },
);

describe('a saved page', () => {
  const page = (link: string, name = 'a7') =>
    `<html><head>${link}</head><body><p>Café fares: <span class="${name}">£18</span> £21.</p></body></html>`;
  const SHEET = '.a7 { text-decoration: line-through }';

  test.each([
    ['<link rel="stylesheet" href="./Fares%20page_files/site.css?v=2">', '~~£18~~'],
    ['<link href="/saved/Fares page_files/site.css" rel=stylesheet>', '~~£18~~'],
    ['<link rel="stylesheet" media="print" href="Fares page_files/site.css">', '£18'],
    ['<link rel="stylesheet" href="elsewhere/site.css">', '£18'],
    ['<style>@import url("Fares page_files/site.css") screen;</style>', '~~£18~~'],
    ['<style>@import "Fares page_files/site.css" print;</style>', '£18'],
  ])('with %s shows %s', async (link, shown) => {
    const { sources } = await readFiles({
      'saved/Fares page.html': page(link),
      'saved/Fares page_files/site.css': SHEET,
    });
    expect(sources.map(({ text, reason }) => reason ?? text)).toEqual([`Café fares: ${shown} £21.`, 'a style sheet']);
  });

  test('follows imports from where each sheet lies, even in a circle', async () => {
    const { sources } = await readFiles({
      'fares.html': page('<link rel="stylesheet" href="css/all.css?v=1/2">'),
      'css/all.css': '@import url(parts/shop.css); p { margin: 0 }',
      'css/parts/shop.css': "@import '../all.css'; @import 'price.css';",
      'css/parts/price.css': SHEET,
    });
    expect(sources.find(({ status }) => status === 'read')!.text).toBe('Café fares: ~~£18~~ £21.');
  });

  test.each([
    ['product__price--old', '~~£18~~'],
    ['strikethrough', '~~£18~~'],
    ['tag-strike', '£18'],
  ])('whose sheet is lost shows a class of %s as %s', async (name, shown) => {
    expect((await sourceOf('fares.html', page('', name))).text).toBe(`Café fares: ${shown} £21.`);
  });
});
