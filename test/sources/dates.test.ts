import { expect, test } from 'vitest';
import { parseDate, statedDate } from '../../shared/sources/dates.ts';

test.each([
  ['2025-03-04T23:30:00-08:00', '2025-03-04'],
  ['Tue, 04 Mar 2025 10:00:00 GMT', '2025-03-04'],
  ['March 4th, 2025', '2025-03-04'],
  ['Sept. 2025', '2025-09'],
  ['2025年3月4日', '2025-03-04'],
  ['3/27/2025, 7:57 AM', '2025-03-27'],
  ['27/3/2025', '2025-03-27'],
  ['04.03.2025', '2025-03-04'],
  ['03/04/2025', '2025'],
  ['2 days ago', undefined],
])('parses %s', (text, date) => expect(parseDate(text)).toBe(date));

test.each([
  ['Title: Quay\nPublished Time: 2025-03-04T09:00:00Z', '2025-03-04'],
  ['---\ndate: "2025-03-04"\n---', '2025-03-04'],
  ['# Fees\n\n**Effective date:** 1 July 2024', '2024-07-01'],
  ['# Fees\n\n| Field | Value |\n| --- | --- |\n| Effective date | 1 July 2024 |', '2024-07-01'],
  ['Published 1 May 2020 | Last updated 2 June 2023', '2023-06-02'],
  ['# Quay reopens\n\nMarch 4, 2025\n\nText.', '2025-03-04'],
  ['ELM BAY, March 4, 2025 — The quay reopened.', '2025-03-04'],
  ['来源：海岸新闻 发布时间：2025-03-04 09:00', '2025-03-04'],
  ['The quay opened on 4 March 1998.', undefined],
  ['March 4, 1998 was the day that it opened.', undefined],
  ['The board met. Published in 2019, its plan failed. Updated 2000 berths.', undefined],
  ['- Start date: 4 March 2027', undefined],
  ['| Date | Calls |\n| --- | --- |\n| 2025-03-04 | 9 |', undefined],
])('finds the date that %j states', (text, date) => expect(statedDate(text)).toBe(date));
