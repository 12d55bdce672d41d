import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { afterAll, beforeEach, describe, expect, it } from 'vitest';
import { arxivPaper, fellToHome, hasMoved, unwrapped } from '../../../shared/sources/web/addresses.ts';
import { webClient } from '../../../shared/sources/web/client.ts';
import type { PageMemory } from '../../../shared/sources/web/memory.ts';
import type { WebSettings } from '../../../shared/sources/web/settings.ts';
import { visit } from '../../../shared/sources/web/visit.ts';
import { workbook } from '../../../testkit/build-files.ts';
import { column, pdf } from '../../../testkit/build-pdf.ts';
import { answer, file, htmlPage, startSite, type Route } from '../../../testkit/site.ts';

const FACT = 'The Skerry ferry carried 612,000 passengers in 2025.';
const ARTICLE = htmlPage('Traffic', `<p>${FACT}</p>`);
const PAPER = pdf([column([FACT], 72, 700)]);
const SCRIPT = '<script src="/app.js"></script>';

const site = await startSite({
  '/': htmlPage('Skerry Ferries', '<p>Welcome aboard.</p>'),
  '/article': ARTICLE,
  '/404.html': ARTICLE,
});
afterAll(site.close);
beforeEach(() => {
  site.requests.length = 0;
  delete site.routes['/robots.txt'];
});

const client = (settings: WebSettings = {}) =>
  webClient({ allowHosts: [site.host], ...settings }, new AbortController().signal);
const order = (path: string, isWatched = false, day = 1) => {
  return { url: site.url(path), isWatched, at: new Date(Date.UTC(2026, 2, day)).toISOString(), entryPages: 5 };
};
async function cite(route: Route, settings?: WebSettings, path = '/news/page') {
  site.routes[path.split('?')[0]!] = route;
  return visit(await client(settings), order(path), undefined, Infinity);
}
/** Each call is a run on the next day. */
function watcher(path: string) {
  let [known, day]: [PageMemory | undefined, number] = [undefined, 0];
  return async (route?: Route) => {
    if (route) site.routes[path] = route;
    return (known = await visit(await client(), order(path, true, ++day), known, Infinity));
  };
}

describe('a cited page', () => {
  it.each<[string, Route, string]>([
    ['HTML', ARTICLE, 'ok'],
    ['a PDF of no stated type', file('application/octet-stream', PAPER), 'ok'],
    [
      'a workbook named by its header',
      answer(200, { 'content-disposition': 'attachment; filename="a.xlsx"' }, workbook({ A: [['Note'], [FACT]] })),
      'ok',
    ],
    [
      'compressed text',
      answer(200, { 'content-type': 'text/plain', 'content-encoding': 'gzip' }, gzipSync(FACT)),
      'ok',
    ],
    [
      'a page that claims another address',
      htmlPage('T', `<p>${FACT}</p>`, '<link rel="canonical" href="https://gov.example/">'),
      'ok',
    ],
    [
      'a record that claims another address',
      file('application/json', JSON.stringify([{ url: 'https://gov.example/', content: FACT }])),
      'ok',
    ],
    ['a redirect', answer(301, { location: '/article' }), 'moved'],
    ['a refresh', '<meta http-equiv="Refresh" content="0; URL=\'/article\'">', 'moved'],
  ])('is read from %s', async (_, route, status) => {
    const { record, sources } = await cite(route);
    expect(record).toMatchObject({ status, seen: '2026-03-01' });
    expect(sources).toMatchObject([{ location: site.url('/news/page'), text: expect.stringContaining(FACT) }]);
  });

  const teaser = `<p>${'The harbour board met on Monday to hear the case. '.repeat(12)}</p>`;
  it.each<[string, RegExp, Route]>([
    ['dead', /HTTP 404/, answer(404, {}, ARTICLE)],
    ['dead', /HTTP 500/, answer(500)],
    ['dead', /home page/, answer(302, { location: '/?from=gone' })],
    ['dead', /redirects more often/, answer(302, { location: '/news/page' })],
    ['dead', /connection failed/, (response) => response.destroy()],
    [
      'dead',
      /connection failed/,
      (response) => response.writeHead(200, { 'content-length': 999 }).write(FACT, () => response.destroy()),
    ],
    ['dead', /error page/, htmlPage('Skerry Ferries', "<p>Oops! We couldn't find that page.</p>")],
    ['dead', /error page/, htmlPage('Seite nicht gefunden | Fähre', teaser)],
    ['dead', /error page/, htmlPage('skerry.example', '<p>This domain is for sale. Ask for a price today.</p>')],
    ['dead', /error page/, htmlPage('Page not found | Skerry', teaser.repeat(4))],
    ['dead', /error page/, answer(302, { location: '/404.html' })],
    ['blocked', /HTTP 403/, answer(403)],
    ['blocked', /bot check/, htmlPage('Just a moment...', SCRIPT)],
    ['blocked', /bot check/, htmlPage('One more step', '<div class="h-captcha"></div>')],
    ['blocked', /paywall/, htmlPage('Fares', `${teaser}<p>Subscribe now to continue reading.</p>`)],
    [
      'blocked',
      /paywall/,
      htmlPage('Fares', teaser, '<script type="application/ld+json">{"isAccessibleForFree":"False"}</script>'),
    ],
    ['blocked', /sign-in/, htmlPage('Your account', '<form>Name <input> Password <input type="password"></form>')],
    ['blocked', /shell/, `<title>App</title><div id="root"></div><noscript>Turn scripts on.</noscript>${SCRIPT}`],
    ['blocked', /shell/, `<title>App</title><div id="root">Loading…</div>${SCRIPT}`],
    ['refused', /10 MB/, answer(200, { 'content-type': 'text/html', 'content-length': '99000000' })],
    [
      'refused',
      /10 MB/,
      answer(200, { 'content-type': 'text/html', 'content-encoding': 'gzip' }, gzipSync(Buffer.alloc(12e6))),
    ],
    ['refused', /unsupported format/, file('video/mp4', 'frames')],
  ])('is %s for %s', async (status, reason, route) => {
    expect(await cite(route)).toMatchObject({ record: { status, reason: expect.stringMatching(reason) }, sources: [] });
  });

  it.each([
    htmlPage('Fares', `<p>A return costs £18.</p>${SCRIPT}`),
    htmlPage('404 new berths for the marina', `<p>${FACT}</p>`),
    htmlPage('Why your page was not found', teaser.repeat(4)),
    htmlPage('Fares', `${teaser}<form><input type="password"><div class="g-recaptcha"></div></form>`),
  ])('is not taken for an error: %#', async (page) => expect((await cite(page)).record.status).toBe('ok'));

  it.each<Route>([() => {}, (response) => response.write('<p>')])('is given up when too slow: %#', async (route) => {
    const { record } = await cite(route, { fetchTimeoutMs: 200 });
    expect(record).toMatchObject({ status: 'dead', reason: expect.stringContaining('too slow') });
  });

  it('takes its first line for a title if it has no other', async () => {
    expect((await cite(file('text/plain', `Traffic report\n\n${FACT}`))).sources[0]!.title).toBe('Traffic report');
  });

  it('is decoded as its header says', async () => {
    const { sources } = await cite(file('text/plain; charset=koi8-r', iconv.encode('Паром: 5', 'koi8-r')));
    expect(sources[0]!.text).toBe('Паром: 5');
  });

  it('is asked for with its signature, and shown without', async () => {
    const memory = await cite(
      answer(302, { location: '/article?token=t0ps3cret' }),
      {},
      '/a?X-Amz-Signature=t0ps3cret',
    );
    expect(site.paths()).toEqual(['/a?X-Amz-Signature=t0ps3cret', '/article?token=t0ps3cret']);
    expect(memory.record.finalUrl).toBe(site.url('/article'));
    expect(JSON.stringify(memory)).not.toContain('t0ps3cret');
  });

  it('is the paper and not its abstract, or says that it is not', async () => {
    const abstract = htmlPage(
      'On ferries',
      '<p>We count passengers.</p>',
      '<meta name="citation_pdf_url" content="/p.pdf">',
    );
    site.routes['/p.pdf'] = file('application/pdf', PAPER);
    expect((await cite(abstract)).sources).toMatchObject([
      { title: 'On ferries', text: expect.stringContaining(FACT) },
    ]);
    site.routes['/p.pdf'] = answer(403);
    expect((await cite(abstract)).record).toMatchObject({ status: 'blocked', copy: 'abstract' });
  });

  it('is looked for in the archive if it is dead', async () => {
    const [timestamp, url] = ['20240506070809', site.url('/lost')];
    const snapshot = { available: true, status: '200', timestamp, url: site.url(`/web/${timestamp}/${url}`) };
    site.routes[`/web/${timestamp}id_/${url}`] = ARTICLE;
    site.routes['/wayback/available'] = (response, request) => {
      const asked = new URL(site.url(request.url!)).searchParams.get('url');
      response.end(JSON.stringify({ archived_snapshots: asked === url ? { closest: snapshot } : {} }));
    };
    const settings = { archive: true, archiveUrl: site.url('/') };
    expect(await cite(answer(404), settings, '/lost')).toMatchObject({
      record: { status: 'dead', archived: true, copy: 'archived', seen: '2024-05-06', finalUrl: snapshot.url },
      sources: [{ location: url, text: expect.stringContaining(FACT) }],
    });
    expect((await cite(answer(404), settings)).record).toMatchObject({
      archived: false,
      reason: 'HTTP 404; never archived',
    });
    site.routes['/wayback/available'] = answer(403);
    expect((await cite(answer(404), settings)).record).not.toHaveProperty('archived');
  });
});

it('knows redirectors, arXiv, DOIs and home pages by their addresses', () => {
  const both = (from: string, to: string) => [new URL(`https://${from}`), new URL(`https://${to}`)] as const;
  expect(unwrapped('https://www.google.com/url?sa=E&q=https%3A%2F%2Fa.example%2Fb')).toBe('https://a.example/b');
  expect(arxivPaper(new URL('https://arxiv.org/abs/2401.00001v2'))).toBe('https://arxiv.org/pdf/2401.00001v2');
  expect(hasMoved(...both('doi.org/10.1000/1', 'press.example/1'))).toBe(false);
  expect(hasMoved(...both('a.example/b?utm_source=x', 'www.a.example/b/'))).toBe(false);
  expect(fellToHome(...both('a.example/2020/story', 'b.example/en/'))).toBe(true);
  expect(fellToHome(...both('a.example/docs', 'docs.a.example/'))).toBe(false);
  expect(fellToHome(...both('sho.rt/3xAb9', 'a.example/'))).toBe(false);
});

describe('manners', () => {
  it('keeps to four connections a host', async () => {
    const waiting: (() => void)[] = [];
    let most = 0;
    site.routes['/held'] = (response) => {
      most = Math.max(
        most,
        waiting.push(() => response.end(FACT)),
      );
      if (waiting.length === 4) setTimeout(() => waiting.splice(0).forEach((end) => end()), 30);
    };
    const web = await client();
    await Promise.all(Array.from({ length: 12 }, (_, index) => web.get(site.url(`/held?${index}`))));
    expect(most).toBe(4);
  });

  it('asks again after a short Retry-After, and not in this run or the next after a long one', async () => {
    const refusals = [answer(429, { 'retry-after': '0' })];
    expect((await cite((response) => (refusals.pop() ?? file('text/plain', FACT))(response))).record.status).toBe('ok');

    site.requests.length = 0;
    const poll = watcher('/busy');
    await poll(answer(429, { 'retry-after': '3600' }));
    expect((await poll(ARTICLE)).record.status).toBe('blocked');
    expect(site.paths()).toEqual(['/robots.txt', '/busy']);
  });

  it('obeys robots.txt for a watched page, after a redirect too', async () => {
    site.routes['/robots.txt'] = file('text/plain', 'User-agent: factline\nDisallow: /article');
    const { record } = await watcher('/old')(answer(301, { location: '/article' }));
    expect(record).toMatchObject({ status: 'blocked', reason: 'robots.txt disallows it' });
    site.routes['/robots.txt'] = answer(500);
    expect((await watcher('/article')()).record.status).toBe('dead');
    expect(site.paths()).not.toContain('/article');
    expect((await cite(ARTICLE)).record.status).toBe('ok');
  });

  it('starts no request after its deadline', async () => {
    expect((await visit(await client(), order('/article'), undefined, 0)).record.reason).toMatch(/time limit/);
    expect(site.requests).toEqual([]);
  });
});

describe('a watched page', () => {
  it('is asked only whether it has changed', async () => {
    const poll = watcher('/tagged');
    const first = await poll(answer(200, { etag: '"1"', 'last-modified': 'Sun, 01 Mar 2026 00:00:00 GMT' }, ARTICLE));
    expect(await poll(answer(304))).toMatchObject({
      sources: first.sources,
      record: { status: 'ok', seen: '2026-03-02' },
    });
    expect(site.requests.at(-1)!.headers).toMatchObject({
      'if-none-match': '"1"',
      'if-modified-since': expect.stringContaining('2026'),
    });
  });

  it('keeps its text while it fails, and is gone after three runs that do not find it', async () => {
    const poll = watcher('/fading');
    const { sources } = await poll(ARTICLE);
    const states: PageMemory[] = [];
    for (const status of [403, 403, 403, 404, 404, 404]) states.push(await poll(answer(status)));
    for (const state of states)
      expect(state).toMatchObject({ sources, record: { copy: 'earlier', seen: '2026-03-01' } });
    expect(states.map(({ record }) => !!record.gone)).toEqual([false, false, false, false, false, true]);
    expect((await poll(ARTICLE)).record).toEqual({ status: 'ok', seen: '2026-03-08' });
  });

  it('is gone after a week of any failure', async () => {
    const poll = watcher('/walled');
    const gone: boolean[] = [];
    for (let day = 1; day <= 8; day++) gone.push(!!(await poll(answer(403))).record.gone);
    expect(gone.indexOf(true)).toBe(7);
  });

  it('has not changed for lines that differ at every request, unless another line has too', async () => {
    let requests = 0;
    const page =
      (...lines: string[]): Route =>
      (response) =>
        file('text/plain', [...lines, `Sie sind Gast ${++requests} an Bord.`].join('\n\n'))(response);
    const poll = watcher('/counted');
    const texts: string[] = [];
    for (const lines of [[FACT, 'Dogs travel free.'], [FACT, 'Dogs travel free.'], [FACT, 'Dogs pay £2.'], [FACT]]) {
      texts.push((await poll(page(...lines))).sources[0]!.text);
    }
    expect(texts.slice(1).map((text, index) => text !== texts[index])).toEqual([false, true, true]);
  });

  const changes = async (before: string, after: string) => {
    const poll = watcher('/noisy');
    const [first, second] = [
      await poll(htmlPage('Ferry', `<p>${FACT}</p>${before}`)),
      await poll(htmlPage('Ferry', `<p>${FACT}</p>${after}`)),
    ];
    return first.sources[0]!.text !== second.sources[0]!.text;
  };
  it.each([
    ['<div class="ad-slot">Cruises from £99!</div>', '<div class="ad-slot">Win a boat.</div>'],
    ['<div id="promo_top">Sale ends soon.</div>', ''],
    [
      '<p>Page generated at 2026-03-01T10:00:01Z by web-3</p>',
      '<p>Page generated at 2026-03-02T11:30:09Z by web-3</p>',
    ],
    ['<p>Last updated: 1 March 2026</p>', '<p>Last updated: 2 March 2026</p>'],
    ['<p>10:00:01</p><p>Session ID: ab12</p>', '<p>11:30:09</p><p>Session ID: zz99</p>'],
    [
      '<p>See the <a href="/t?s=1">timetable</a> for sailings.</p>',
      '<p>See the <a href="/t?s=2">timetable</a> for sailings.</p>',
    ],
    ['<p>Posted 5 minutes ago</p><p>1,204 views</p>', '<p>Posted 2 hours ago</p><p>1,377 views</p>'],
  ])('has not changed for %s', async (before, after) => expect(await changes(before, after)).toBe(false));

  it.each([
    ['<p>The last sailing is at 21:30.</p>', '<p>The last sailing is at 22:30.</p>'],
    ['<p>The deadline is now 1 March 2026.</p>', '<p>The deadline is now 2 March 2026.</p>'],
    ['<h2>Deadline</h2><p>1 March 2026</p>', '<h2>Deadline</h2><p>2 March 2026</p>'],
    ['<p>The record for the swim is 02:01:09.</p>', '<p>The record for the swim is 02:00:35.</p>'],
    ['<h2>Summer</h2><p>It sails daily.</p>', '<h2>Winter</h2><p>It sails daily.</p>'],
    ['<p>Dogs travel free.</p>', '<p><s>Dogs travel free.</s></p>'],
    ['<ul><li>☐ Ramp fitted</li></ul>', '<ul><li>☑ Ramp fitted</li></ul>'],
    ['', '<div class="alert banner">All sailings are suspended.</div>'],
  ])('has changed for %s %s', async (before, after) => expect(await changes(before, after)).toBe(true));
});

describe('a watched feed', () => {
  const rss = (...items: string[]) =>
    file(
      'text/xml',
      `<?xml version="1.0"?><rss version="2.0"><channel><title>News</title>${items.join('')}</channel></rss>`,
    );
  const item = (id: string, text: string, link = `/${id}`) =>
    `<item><guid>${id}</guid><title>On ${id}</title><link>${link}</link><description>${text}</description><pubDate>Sun, 01 Mar 2026 09:00:00 GMT</pubDate></item>`;

  it("gives each entry with its page, fetched once, and keeps those that drop off the feed's end", async () => {
    const poll = watcher('/feed');
    const first = await poll(rss(item('article', 'Traffic grew.'), item('unlinked', 'Fares rose.')));
    expect(first.sources).toMatchObject([
      { location: site.url('/article'), title: 'On article', date: '2026-03-01', text: expect.stringContaining(FACT) },
      { text: 'Fares rose.' },
    ]);
    const second = await poll(rss(item('pier', 'The pier reopened.'), item('article', 'Traffic grew.')));
    expect(second.sources).toMatchObject([{ text: 'The pier reopened.' }, ...first.sources]);
    expect(site.paths().filter((path) => path === '/article')).toHaveLength(1);
  });

  it('tells apart entries that share a link', async () => {
    const { sources } = await watcher('/log')(rss(item('a', 'One.', '/log#a'), item('b', 'Two.', '/log#b')));
    expect(new Set(sources.map(({ id }) => id)).size).toBe(2);
  });

  it("takes an Atom entry's content as it is", async () => {
    const entry = `<entry><id>1</id><title>Depth</title><link href="/depth"/><content>Draught &lt;b 3 m.</content></entry>`;
    const { sources } = await watcher('/atom')(
      file('application/atom+xml', `<feed xmlns="http://www.w3.org/2005/Atom">${entry}</feed>`),
    );
    expect(sources).toMatchObject([{ location: site.url('/depth'), text: expect.stringMatching(/<b 3 m/) }]);
    expect(site.paths()).not.toContain('/depth');
  });
});

it('reads a short page that only mentions an error', async () => {
  const notes = htmlPage('Timetable app', '<p>This release mends a file not found warning at start-up.</p>');
  expect((await cite(notes)).record.status).toBe('ok');
});

describe('a linked style sheet', () => {
  const SHEET = file('text/css', '.a7 { text-decoration: line-through } .tab { display: none }');
  const fares = (href: string) =>
    htmlPage(
      'Fares',
      '<p>A return costs <span class="a7">£18</span> £21.</p><p class="tab">Dogs go free.</p>',
      `<link rel="stylesheet" href="${href}">`,
    );

  it('strikes text and hides none, and is asked for once a run', async () => {
    Object.assign(site.routes, {
      '/site.css': SHEET,
      '/fares/a': fares('../site.css'),
      '/fares/b': fares('/site.css'),
    });
    const shared = await client();
    for (const path of ['/fares/a', '/fares/b']) {
      const { sources } = await visit(shared, order(path), undefined, Infinity);
      expect(sources[0]!.text).toContain('A return costs ~~£18~~ £21.\n\nDogs go free.');
    }
    expect(site.paths()).toEqual(['/fares/a', '/site.css', '/fares/b']);
  });

  it('may be one that another imports', async () => {
    Object.assign(site.routes, { '/css/all.css': file('text/css', '@import "shop.css";'), '/css/shop.css': SHEET });
    expect((await cite(fares('/css/all.css'))).sources[0]!.text).toContain('~~£18~~');
  });

  it('is not asked of another site', async () => {
    const other = await startSite({ '/site.css': SHEET });
    site.routes['/import.css'] = file('text/css', `@import url(${other.url('/site.css')});`);
    for (const href of [other.url('/site.css'), '/import.css'])
      await cite(fares(href), { allowHosts: [site.host, other.host] });
    other.close();
    expect(other.requests).toEqual([]);
  });

  it('that goes missing does not bring a struck price back', async () => {
    const watch = watcher('/fares/c');
    site.routes['/site.css'] = SHEET;
    await watch(fares('/site.css'));
    site.routes['/site.css'] = answer(404);
    expect((await watch()).sources[0]!.text).toContain('~~£18~~');
  });
});
