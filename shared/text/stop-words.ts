/** The commonest function words of each language that is written with spaces. They also tell the languages apart. */
const LISTS = {
  en: `a about above after again all also am an and any are as at be because been before being below between both but by
    can could did do does doing during each for from further had has have having he her here hers him his how i if in
    into is it its itself just may me might more most much must my no nor not of off on once only or other our out over
    own same shall she should so some such than that the their them then there these they this those through to too
    under until up upon us very was we were what when where whether which while who whom whose why will with within
    would you your many s t`,
  de: `aber als auch auf aus bei das dass dem den der des die durch ein eine einem einen einer eines es für gibt hat
    haben ist im in kein keine mit nach nicht noch oder sich sie sind über um und vom von wann warum was wer wo viel viele welche welcher
    welches werden wie wird wurde wurden zu zum zur`,
  fr: `à au aux avec ce ces cette combien comment d dans de des du elle en est et été il ils l la le les leur mais ne
    ont ou où pas plus pour pourquoi qu quand que quel quelle quelles quels qui sa se ses sont sur un une`,
  es: `al como cómo con cuál cuáles cuánto cuándo de del el en es esta este fue ha han la las lo los más no para pero
    por que qué se sobre son su sus un una y`,
  pt: `ao aos as com como da das de do dos e é em foi mais na não nas no nos o os para pela pelo por quais qual quanto
    que são se seu sua um uma`,
  it: `al alla anche che come con da dei del della delle di e è gli ha il in la le nel nella non per più quale quali
    quanto si sono sul un una`,
  nl: `aan als bij dat de deze die een en er het hoe in is met naar niet om ook op te uit van voor wat welke worden
    wordt zijn`,
  ru: 'в во для до если же и из или как какие какой к на не о от по при с со что это этот был была были',
};

export const STOP_WORDS_BY_LANGUAGE = new Map(
  Object.entries(LISTS).map(([language, list]) => [language, new Set(list.split(/\s+/))]),
);

/** Function words elsewhere that carry meaning in English. */
const ENGLISH_HOMOGRAPHS = new Set(['die', 'hat', 'plus', 'son', 'pour', 'met', 'van', 'dos', 'os', 'ha', 'comment']);

const STOP_WORDS = new Set([...STOP_WORDS_BY_LANGUAGE.values()].flatMap((words) => [...words]));

export function isStopWord(lowerCased: string): boolean {
  return STOP_WORDS.has(lowerCased) && !ENGLISH_HOMOGRAPHS.has(lowerCased);
}
