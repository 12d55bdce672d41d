import { expect, it } from 'vitest';
import { isWhole } from '../../shared/text/sentence-form.ts';

it.each([
  'Planning Winter Ferry Timetables with Tide Tables.',
  'Harbour News: Fares, Timetables and Port Closures.',
  'Table: Crossings by month and by vessel.',
  '— Needs more fuel than the older ferry.',
])('takes "%s" for a title, a caption or a torn-off piece', (text) => {
  expect(isWhole(text)).toBe(false);
});

it.each([
  'Kelmar Processes the Passenger Data as a Processor.',
  'Members: Kelmar Lines, Torvin Marine, Northern Ports, Esk Ferries.',
  'THE OPERATOR ACCEPTS NO LIABILITY FOR DELAYS.',
  'Die Fähre verlässt den Hafen am Morgen.',
  '– Cut the crossing from 50 to 35 minutes.',
])('takes "%s" for a statement', (text) => {
  expect(isWhole(text)).toBe(true);
});
