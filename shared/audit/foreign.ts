import { detectLanguage } from '../text/language.ts';

const SAMPLE_CHARS = 5000;

/** The sources that are in another language than the report, and so share few of its words. */
export function foreignTo<S extends { text: string }>(report: string, sources: S[]): S[] {
  const language = detectLanguage(report.slice(0, SAMPLE_CHARS));
  return sources.filter(({ text }) => detectLanguage(text.slice(0, SAMPLE_CHARS)) !== language);
}
