import { listSources } from '../../shared/index.ts';
import { htmlPage, startSite } from '../../testkit/site.ts';
import { shortPages } from '../fetch/short-pages.ts';
import { atLeast, atMost, type Target } from '../target.ts';

const HOSTS = 20;
const PAGES_A_HOST = 5;
const LATENCY_MS = 500;

/** Watched pages, so each host is asked for its robots.txt first, and takes as long over that. */
export async function run(): Promise<Target[]> {
  const sites = await Promise.all(Array.from({ length: HOSTS }, () => startSite()));
  const urls = sites.flatMap((site, host) => {
    const serve = (path: string, type: string, body: string): string => {
      site.routes[path] = (response) =>
        setTimeout(() => response.setHeader('content-type', type).end(body), LATENCY_MS);
      return site.url(path);
    };
    serve('/robots.txt', 'text/plain', 'User-agent: *\nDisallow: /private/');
    return Array.from({ length: PAGES_A_HOST }, (_, page) => {
      const lines = Array.from(
        { length: 100 },
        (__, day) =>
          `<p>On day ${day}, berth ${page} of port ${host} took ${day * 7 + host * 1000 + page} tonnes of cargo.</p>`,
      );
      return serve(`/berths/${page}`, 'text/html', htmlPage(`Port ${host}, berth ${page}`, lines.join('')));
    });
  });

  const start = performance.now();
  const { sources } = await listSources(
    { settings: { urls }, sources: [] },
    { allowHosts: sites.map(({ host }) => host) },
  );
  const seconds = (performance.now() - start) / 1000;
  for (const site of sites) site.close();
  return [
    atMost('100 pages on 20 hosts at 500 ms each, fetched and read (s)', seconds, 8),
    atLeast(
      'of those, pages that were read',
      sources.filter(({ fetch }) => fetch?.status === 'ok').length,
      urls.length,
    ),
    ...(await shortPages()),
  ];
}
