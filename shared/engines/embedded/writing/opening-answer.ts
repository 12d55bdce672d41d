import { best } from '../../../text/collections.ts';
import { containment } from '../../../text/similarity.ts';
import { countWords } from '../../../text/words.ts';
import type { OfferedFact } from '../../writing-tasks.ts';
import { hasFigure, kindSought } from './answer-kind.ts';
import { asksForRanking } from './constraints.ts';
import { facetsOf } from './question-fit.ts';
import { questionTerms, termsOf } from './terms.ts';

const NEARLY_AS_GOOD = 0.7;
/** A table of so few rows is no list of answers. */
const LONGEST_ASIDE = 2;
const SHORT_WORDS = 25;
const OTHER_KIND = 0.6;

/** Of a section's strongest facts, best first, the one that answers its first question most plainly. */
export function openingAnswer<Fact extends OfferedFact>(question: string, facts: Fact[]): Fact | undefined {
  const strong = facts.filter(
    ({ salience, standing }) => standing !== 'superseded' && salience >= NEARLY_AS_GOOD * facts[0]!.salience,
  );
  const wantsTable = /^which\b/i.test(question) || asksForRanking(question) || facetsOf(question).length > 1;
  const row = strong.find((fact) => fact.row);
  const rows = facts.filter((fact) => fact.row).length;
  if (row && wantsTable && rows > LONGEST_ASIDE) return row;

  const isOfKind = kindSought(question);
  // A sentence with a figure sums up better than one row of a table.
  const lines = strong.filter((fact) => !fact.row && (!facts[0]!.row || (isOfKind ?? hasFigure)(fact.text)));
  const asked = new Set(questionTerms(question));
  const plainness = ({ text, salience }: Fact): number =>
    salience *
    (1 + containment(asked, termsOf(text)) / 2) *
    Math.min(1, SHORT_WORDS / countWords(text)) ** 0.3 *
    (!isOfKind || isOfKind(text) ? 1 : OTHER_KIND);
  return best(lines, plainness) ?? facts[0];
}
