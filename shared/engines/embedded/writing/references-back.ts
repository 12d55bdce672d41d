import { capitalised } from './questions.ts';

/** These link a sentence to the last without changing what it asserts. */
const CONNECTIVE = new RegExp(
  [
    String.raw`^(?:however|moreover|furthermore|additionally|in addition|also|meanwhile|nevertheless|nonetheless|in (?:contrast|particular|fact|summary|conclusion|short|general)|by contrast|on the other hand|specifically|notably|importantly|interestingly|remarkably|crucially|indeed|finally|lastly|first(?:ly)?|second(?:ly)?|third|next|overall|similarly|likewise|for (?:example|instance)|therefore|thus|hence|consequently|as a result|ultimately|that said|of course|still|yet|so|further|alternatively|conversely), `,
    String.raw`^(?:but|and|yet|note that|note:|abstract[:.—]|\(dated: [\w ,]{6,24}\)) ?(?<=[ :.—)])`,
    '^(?:此外|另外|同时|与此同时|不过|然而|但是|而且|因此|所以|其次|首先|最后|当然|例如|比如|其中|并且|事实上|据悉|据了解|据介绍|总体来说|值得(?:注意|一提)的是|很遗憾|第[一二三四五])，|^(?:但是?|而且?|[一二三四五]是)(?!，)|^导语 ?|^\\d\\d?[.、](?=[\\u4e00-\\u9fff]{2})',
  ].join('|'),
  'i',
);
const CROSS_REFERENCE =
  / ?\((?:see |e\.g\.,? )?(?:(?:Extended Data|ED|Supplementary) )?(?:Fig(?:ure)?s?\.?|Tables?|Methods|Appendix|App\.|Sec(?:tion|\.)|Eqs?\.|refs?\.|Information|see )[^()]{0,60}\)/g;
/** The text of a link to another page: "(Ferries Explained – Harbour Blog)". */
const PAGE_TITLE = / ?\(\p{Lu}[^()]{2,120} [–|] [^()\d]{2,40}[^()]{0,6}\)/gu;

const POINTS_BACK = new RegExp(
  [
    String.raw`^(?:it(?! (?:is|was|can be|may be|would be)(?: \w+){1,2} (?:to|that)\b| takes\b)|its|they|their|them|he|she|his|her|that|those|these|such|both(?! [\w -]{1,30} and)|each(?= of| has| is)|another|other(?:s|wise)?|then|instead|there(?:by|after)|thus|hence|therefore|so|in other words|because of (?:this|that)|(?:by )?doing so|in (?:both|either|that) cases?|the \w+ also|the (?:latter|former|same|other|rest|results?|second|third)|one of (?:them|these)|some of (?:them|these)|to (?:do|this end))\b`,
    String.raw`^this\b(?! (?:study|paper|work|research|week|month|year|report)\b)`,
    String.raw`^(?:[\w’'-]{1,20},? ){1,4}(?:these|those|such(?! as)|this(?! (?:study|paper|work|research|week|month|year)\b))\b|^(?:[\w’'-]{1,20},? ){0,2}[\w’'-]{1,20}, (?:it|they|their|its)\b|^(?:while|although|because|if|when|as|since) (?:it|they)\b`,
    String.raw`^(?:[\w’'-]{1,20} ){1,12}(?:from|in|of) (?:that|these) (?!\w+ing\b)[a-z]`,
    String.raw`^(?:er|sie|dies(?:e[rsmn]?)?|dabei|dadurch|deshalb|außerdem|ils?|elles?|cela|celle-ci|ces|cette|cependant|toutefois|esto|estos|estas|ellos|además|sin embargo|isso|ciò)\s`,
    '^[“"]?(?:[这该其他她它那]|此[类举前后次]|上述|对此|为此|由此|因此|所以|随后|也|还|又|并|后者|前者|剩余|另一|比如|例如|具体)|^[^，。]{0,6}(?:这一|这些|这种|上述|该)|^(?:これ|それ|この|その|また|しかし|同社)',
  ].join('|'),
  'i',
);
const VAGUE_SUBJECT =
  /^The (?:[\d.]+\w{0,2} )?(?:model|family|series|system|framework|platform|approach|method|protocol|technique|tool|company|firm|region|report|paper|authors|data|findings|process|goal|idea|difference|reason)s?\b(?! (?:of|for|that|in|on|from)\b)/;
const FIRST_PERSON =
  /\b(?:[Ww]e|[Oo]urs?|(?<!\b(?:[Pp]hase|[Ss]tage|[Tt]ype|[Cc]lass|[Pp]art|War) )I(?= (?!(?:is|has|[a-z]{2,20}[^su ]s)\b)[a-z]|['’])|[Mm]y|[Tt]his (?:study|paper|work|research))\b|我们|本文|本通知|我省|我市/;

/** The sentence without its opening connective and its pointers to figures. */
export function detached(sentence: string): string {
  const bare = withoutCrossReferences(sentence);
  const rest = bare.replace(/^(?:Answer:?|A:) (?=[A-Z])/, '').replace(CONNECTIVE, '');
  return rest === bare || /^\p{Ll}/u.test(bare) ? bare : capitalised(rest.trimStart());
}

export function withoutCrossReferences(sentence: string): string {
  return sentence.replace(CROSS_REFERENCE, '').replace(PAGE_TITLE, '');
}

/** Whether the sentence needs the one before it, to say who or what it is about. */
export function pointsBack(sentence: string, title = ''): boolean {
  // In a page titled "Ferry timetable", "this timetable" is the page.
  const isPage = (noun: string): boolean => title.toLowerCase().split(' ').includes(noun);
  return POINTS_BACK.test(sentence.replace(/ this (\w+)/, (words, noun: string) => (isPage(noun) ? '' : words)));
}

/** Whether the sentence is clearer after the one before it, though it can do without. */
export function leansBack(sentence: string): boolean {
  return pointsBack(sentence) || VAGUE_SUBJECT.test(sentence);
}

export function isQuotation(text: string): boolean {
  return text.startsWith('“') && text.endsWith('”');
}

/** A source's "we" would read as the report's own, so such a sentence is shown as a quotation. */
export function inSourceVoice(text: string): string {
  const narration = text.replace(/["“「][^"”」]*["”」]/g, '');
  return FIRST_PERSON.test(narration) ? `“${text.replaceAll('“', '‘').replaceAll('”', '’')}”` : text;
}
