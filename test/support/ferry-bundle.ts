import type { MemoryBundle } from '../../shared/index.ts';

export const FERRY_TASK = 'What do the Skerry ferries cost to run? How many passengers do the Skerry ferries carry?';

export const FERRY_PAGES = {
  accounts: `# Skerry Ferries annual accounts

The Skerry ferries cost £4.2 million to run in 2025. Fuel for the Skerry ferries cost £910,000 over the year.

Crew wages on the ferries cost £1.6 million, which covers 48 staff. Hull repairs by Dunmore Marine cost the ferries £275,000.

We use cookies to improve your experience. Accept all cookies to continue.`,
  traffic: `# Passenger traffic on the Skerry ferries

The Skerry ferries carried 612,000 passengers in 2025. The ferries do not carry passengers on the night crossing to Ulva.

| Ferry route | Passengers carried | Crossings a day |
| --- | --- | --- |
| Tarbet | 301,000 | 14 |
| Ronay | 198,000 | 9 |
| Ulva | 113,000 | 6 |`,
  gazette: `# Harbour Gazette

The Skerry ferries carried 612,000 passengers in 2025. A return ticket on the ferries costs a passenger £18.50 in summer.

A new ramp at Ronay pier lets the ferries carry 35 passengers in wheelchairs on each crossing.`,
};

export const urlOf = (name: string) => `https://${name}.example/ferries`;

/** The bundle, with pages replaced, added or (as null) removed. */
export function ferries(pages: Record<string, string | null> = {}, rest: Partial<MemoryBundle> = {}): MemoryBundle {
  const all = Object.entries({ ...FERRY_PAGES, ...pages });
  const sources = all.flatMap(([name, content]) =>
    content === null ? [] : { url: urlOf(name), title: name, content },
  );
  return { task: FERRY_TASK, sources, ...rest };
}

export function edited(page: keyof typeof FERRY_PAGES, from: string, to: string) {
  if (!FERRY_PAGES[page].includes(from)) throw new Error(`The ${page} page does not say "${from}"`);
  return { [page]: FERRY_PAGES[page].replace(from, to) };
}
