import { expect, test } from 'vitest';
import { unusable } from '../../shared/sources/usability.ts';

test.each([
  [' \n---\n', /^empty/],
  ['# 403 Forbidden\n\nnginx', /^an error page/],
  ['404 - Page not found\n\nGo home.', /^an error page/],
  ["Access Denied\n\nYou don't have permission to access this server.", /^an error page/],
  ['Just a moment...\n\nEnable JavaScript and cookies to continue', /^a CAPTCHA/],
  ['port.example\n\nVerify you are human by completing the action below.', /^a CAPTCHA/],
  ['Just a moment... Please verify you are human to continue.', /^a CAPTCHA/],
  ['当前环境异常，完成验证后即可继续访问。', /^a CAPTCHA/],
  [Buffer.from('北码头去年的吞吐量增长了一成。').toString('latin1'), /^garbled/],
  ['PK\u0003\u0004\u0000\u0000\ufffd\ufffd', /^garbled/],
])('%j is no evidence', (text, reason) => expect(unusable(text, '')?.reason).toMatch(reason));

test.each([
  'The API answers 404 Not Found when a berth is unknown.',
  'A CAPTCHA asks you to verify you are human.',
  '404 ships called in March.',
  `# 403 Forbidden\n\n${'This status means that the server refuses the request. '.repeat(40)}`,
  'Crème brûlée à côté, 12 €.',
])('%j is', (text) => expect(unusable(text, '')).toBeUndefined());
