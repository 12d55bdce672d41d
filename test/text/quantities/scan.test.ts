import { describe, expect, it } from 'vitest';
import { findQuantities } from '../../../shared/text/quantities/index.ts';

const keys = (text: string) => findQuantities(text).map(({ key }) => key);

describe('findQuantities', () => {
  it.each([
    [
      '1200000',
      [
        '1.2 million',
        '1,200,000',
        '120万',
        '一百二十万',
        '１，２００，０００',
        '1.200.000',
        '1 200 000',
        '1.2M',
        '12 lakh',
        '1.2e6',
        '1.2 × 10^6',
        '12,00,000',
      ],
    ],
    [
      '1200000000 USD',
      [
        '$1.2bn',
        'US$1.2 billion',
        'USD 1.2B',
        '1.2 billion dollars',
        '12亿美元',
        '$1,200m',
        '$ 1.2 billion',
        '$1.2-billion',
      ],
    ],
    [
      '12.5 %',
      ['12.5%', '12,5 %', '12.5 per cent', '１２．５％', '百分之十二点五', '12.5\\%', 'twelve and a half percent'],
    ],
    ['120000000 CNY', ['1亿2000万元', '1.2亿元', '¥120 million', 'RMB120 million', '一亿两千万元', '人民币1.2亿元']],
    ['325', ['three hundred and twenty-five', '三百二十五人']],
    ['15000', ['15k', 'fifteen thousand', '一万五千', '1万5千', '一万五']],
    ['3000 gram', ['3000克', '3,000 grams']],
    ['3 kilogram', ['3千克', '三千克', '3kg']],
    ['-3.5 celsius', ['-3.5°C', '−3.5 ℃', 'minus 3.5 degrees Celsius', '零下3.5摄氏度']],
    ['-5000000 USD', ['-$5M', '$-5 million']],
    ['0.001', ['.001', '1e-3', '1×10⁻³', '10^-3', '10⁻³', '10^{-3}']],
    ['10 minute', ['ten minutes', '十分钟', '10-minute']],
    ['3 x', ['3x', 'threefold', '3-fold', '三倍']],
    [
      '2024-03-15',
      [
        '2024-03-15',
        'March 15, 2024',
        '15 March 2024',
        'the 15th of March, 2024',
        'Mar. 15th 2024',
        '3/15/2024',
        '15.03.2024',
        '2024年3月15日',
        '二〇二四年三月十五日',
        '15-Mar-2024',
      ],
    ],
    ['2024-Q1', ['Q1 2024', '2024 Q1', '1Q24', "Q1 '24", 'the first quarter of 2024', '2024年第一季度', 'Q1 FY2024']],
    ['2024', ['in 2024', '2024年', 'FY24', 'mid-2024']],
    ['15:30', ['15:30', '3:30 p.m.', '3.30pm', '下午三点半', '15时30分']],
    ['1990s', ['the 1990s', '20世纪90年代']],
    ['#gpt4', ['GPT-4', 'GPT4', 'GPT 4', 'gpt‑4']],
  ])('reads each way to write %s', (key, texts) => {
    expect(texts.map((text) => [text, ...keys(text)])).toEqual(texts.map((text) => [text, key]));
  });

  it.each([
    ['10-15%', ['10 %', '15 %']],
    ['from 128 MB to 3,008 MB', ['128 megabyte', '3008 megabyte']],
    ['between 2 and 5 million', ['2000000', '5000000']],
    ['500 to 2 million', ['500', '2000000']],
    ['$10–15 million', ['10000000 USD', '15000000 USD']],
    ['3至5万元', ['30000 CNY', '50000 CNY']],
    ['rose in 2020 to 15%', ['2020', '15 %']],
    ['rose in 2020 to 3,000 MW', ['2020', '3000 MW']],
    ['2019–21', ['2019', '2021']],
    ['2019-2021', ['2019', '2021']],
    ['March 3-5, 2024', ['2024-03-03', '2024-03-05']],
    ['sizes 1,2,3', ['1', '2', '3']],
    ['Llama-3.1-8B', ['#llama3.1', '8000000000']],
    ['Qwen 2.5–7B', ['#qwen2.5', '7000000000']],
    ['Score (%): 70–72', ['70 %', '72 %']],
    ['5G and 2FA', ['#5g', '#2fa']],
    ['5 maps and 3 models', ['5', '3']],
    ['Revenue ($M): 12; Rate (%): 4.1; Rank: 3', ['12000000 USD', '4.1 %', '3']],
    ['保费（万元）: 35', ['350000 CNY']],
    ['ranked third', ['3']],
    ['three quarters of users', ['75 %']],
    ['三成用户', ['30 %']],
  ])('reads %s', (text, expected) => {
    expect(keys(text)).toEqual(expected);
  });

  it.each([
    'one of the best, and no one knows',
    'First, a third party offers a zero-shot, one-time option',
    'The two differ, and both may march on',
    'Theresa May met April Jones',
    'see [12], [3, 4], {{CITE:f7}} and https://example.com/2024/15',
    '1. Open the file',
    'as Table 2 shows',
    'options: (1) rent, (2) buy',
    '一些人十分满意第三方的一个统一方案',
    '万一失败，千万不要去四川找三星或百度',
    '数十万人参加了十四五零售会议',
  ])('finds nothing in %s', (text) => {
    expect(keys(text)).toEqual([]);
  });

  it('tells numbers, dates and names apart, and gives their place in the text', () => {
    expect(findQuantities('In 2019 CHAI-12 ran Python 3.8 for ＄５.')).toMatchObject([
      { kind: 'date', text: '2019', start: 3, end: 7, value: 2019 },
      { kind: 'name', text: 'CHAI-12' },
      { kind: 'name', text: 'Python 3.8', value: 3.8 },
      { kind: 'number', text: '＄５', value: 5, unit: 'USD' },
    ]);
  });
});

it.each([
  ['Council faces £1.8m bill.', '1800000 GBP'],
  ['Energy: £40 bill', '40 GBP'],
  ['Staff: 12 mill workers', '12'],
  ['Waste: 3 bin bags', '3'],
  ['Umsatz: 3 Bio. €', '3000000000000 EUR'],
  ['Bu yıl şehirde 3 bin kişi için yeni bir okul ve bir hastane yapıldı.', '3000'],
])('in "%s", a word that is a scale in some language gives %s', (text, key) => {
  expect(keys(text)).toEqual([key]);
});
