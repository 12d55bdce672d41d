import { makeSource } from '../../shared/sources/make-source.ts';

export function source(location: string, text: string, title?: string) {
  return makeSource(location, { text, title });
}
