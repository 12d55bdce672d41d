import { unique } from './collections.ts';

const MARKER = /\{\{CITE:(f\d+)\}\}/g;
const MARKER_RUN = / ?((?:\{\{CITE:f\d+\}\})+)/;

export function markersFor(factIds: string[]): string {
  return factIds.map((id) => `{{CITE:${id}}}`).join('');
}

export function citedIn(text: string): string[] {
  return unique(Array.from(text.matchAll(MARKER), ([, id]) => id!));
}

export function mapMarkers(text: string, replace: (factId: string) => string): string {
  return text.replace(MARKER, (_, id: string) => replace(id));
}

/** Cuts text at each run of markers. The space before a run is dropped. */
export function splitAtMarkers(text: string): { text: string; facts: string[] }[] {
  const parts = text.split(MARKER_RUN);
  return parts.flatMap((part, index) => (index % 2 ? [] : [{ text: part, facts: citedIn(parts[index + 1] ?? '') }]));
}

export function withoutMarkers(text: string): string {
  return splitAtMarkers(text)
    .map((piece) => piece.text)
    .join('');
}

/** Keeps text that we did not write from reading as a marker. */
export function defuseMarkers(text: string): string {
  return text.replace(/\{(?=\{)/g, '{ ');
}
