import { expect, it } from 'vitest';
import { plainText } from '../../shared/text/plain-text.ts';

it.each([
  ['**Bold**, _slanted_ and `a_*b*[1]`', 'Bold, slanted and a_*b*[1]'],
  ['[A link](https://a.example/x_(y) "title") and ![a chart](c.png) text', 'A link and text'],
  ['[![logo](l.png)](https://a.example) Home', 'Home'],
  ['3,008 MB \\(x86\\_64\\)\\.', '3,008 MB (x86_64).'],
  ['It rose [3], then fell [4–6, 9][^note] [[7]](https://a.example#7).', 'It rose, then fell.'],
  ['Between [0, 1] in [2024]', 'Between [0, 1] in [2024]'],
  ['## Limits<a name="limits"></a>', 'Limits'],
  ['one<br>two &amp; three&#x21;', 'one two & three!'],
  ['10<sup>6</sup> m<sup>2</sup> of land<sup>12</sup>', '10^6 m2 of land'],
  ['if a < b and 2 * 3 * 4 > snake_case_name', 'if a < b and 2 * 3 * 4 > snake_case_name'],
  ['价格为\n129万\n元。', '价格为129万元。'],
  ['Developed by\nAcme\n,\nit is small\n.', 'Developed by Acme, it is small.'],
])('reads %j as %j', (markdown, text) => {
  expect(plainText(markdown)).toBe(text);
});
