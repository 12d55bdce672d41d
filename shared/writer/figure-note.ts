import { wordingOf } from '../facts/mention.ts';
import type { Report } from '../facts/report.ts';
import { unique } from '../text/collections.ts';
import { markersFor } from '../text/markers.ts';
import type { StaleFigure } from './stale-figures.ts';

interface NoteWording {
  opening: string;
  between: string;
  gives(current: string, typed: string): string;
  says(quote: string): string;
  lacks(typed: string): string;
  swaps(typed: string): string;
}

const WORDINGS: Record<string, NoteWording> = {
  en: {
    opening: 'Factline: ',
    between: '; ',
    gives: (current, typed) => `the source gives ${current}, not ${typed}`,
    says: (quote) => `the source says “${quote}”`,
    lacks: (typed) => `its current sources do not give ${typed}`,
    swaps: (typed) => `check whether these figures have changed places: ${typed}`,
  },
  zh: {
    opening: 'Factline：',
    between: '；',
    gives: (current, typed) => `来源为${current}，而非${typed}`,
    says: (quote) => `来源称“${quote}”`,
    lacks: (typed) => `其现行来源中没有${typed}`,
    swaps: (typed) => `请核对这些数字是否错位：${typed}`,
  },
  ja: {
    opening: 'Factline：',
    between: '；',
    gives: (current, typed) => `出典では${typed}ではなく${current}`,
    says: (quote) => `出典の記載は「${quote}」`,
    lacks: (typed) => `現行の出典に${typed}の記載はない`,
    swaps: (typed) => `次の数値が入れ替わっていないか要確認：${typed}`,
  },
  de: {
    opening: 'Factline: ',
    between: '; ',
    gives: (current, typed) => `Die Quelle nennt ${current}, nicht ${typed}`,
    says: (quote) => `Die Quelle sagt „${quote}“`,
    lacks: (typed) => `${typed} steht nicht in den aktuellen Quellen dazu`,
    swaps: (typed) => `Bitte prüfen, ob diese Zahlen vertauscht sind: ${typed}`,
  },
  es: {
    opening: 'Factline: ',
    between: '; ',
    gives: (current, typed) => `la fuente da ${current}, no ${typed}`,
    says: (quote) => `la fuente dice «${quote}»`,
    lacks: (typed) => `sus fuentes vigentes no dan ${typed}`,
    swaps: (typed) => `compruebe si estas cifras están intercambiadas: ${typed}`,
  },
  fr: {
    opening: 'Factline : ',
    between: ' ; ',
    gives: (current, typed) => `la source donne ${current}, et non ${typed}`,
    says: (quote) => `la source dit « ${quote} »`,
    lacks: (typed) => `ses sources en vigueur ne donnent pas ${typed}`,
    swaps: (typed) => `vérifiez si ces chiffres sont intervertis : ${typed}`,
  },
};

/** What stands beside a person's sentence, in the report's language. */
export function figureNote(
  figures: StaleFigure[],
  { language, settings }: Pick<Report, 'language' | 'settings'>,
): string | undefined {
  if (figures.length === 0) return undefined;
  const wording = Object.hasOwn(WORDINGS, language) ? WORDINGS[language]! : WORDINGS.en!;
  const told = figures.filter(({ current, fact }) => current || (fact && settings.quotes !== false));
  const lacking = unique(figures.flatMap((figure) => (told.includes(figure) || figure.isMoved ? [] : figure.typed)));
  const moved = unique(figures.flatMap(({ typed, isMoved }) => (isMoved ? typed : [])));
  const clauses = [
    ...(moved.length > 0 ? [wording.swaps(moved.join(', '))] : []),
    ...told.map(({ typed, current, fact }) =>
      current ? wording.gives(current, typed) : wording.says(wordingOf(fact!.mentions[0]!)),
    ),
    ...(lacking.length > 0 ? [wording.lacks(lacking.join(', '))] : []),
  ];
  const markers = markersFor(unique(figures.flatMap(({ fact }) => fact?.id ?? [])));
  return wording.opening + unique(clauses).join(wording.between) + markers;
}
