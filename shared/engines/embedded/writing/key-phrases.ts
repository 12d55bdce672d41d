import { isStopWord } from '../../../text/stop-words.ts';
import { hasCjk } from '../../../text/words.ts';

const MAX_PHRASE_WORDS = 3;
const LEAST_CJK_LENGTH = 4;

/** Words that neither open nor close the name of a subject. */
const NO_SUBJECT = new RegExp(
  `^(?:\\w+ly|\\w+ed|(?:${[
    'use|make|enable|allow|provide|offer|show|include|require|achieve|demonstrate|present|propose|introduce|find|help|need|work|support|improve|reduce|increase|perform|solve|handle|remain|become|ensure|lead|create|develop|explore|study|result|paper|approach|example|problem|environment|preparation|challenge|management|measurement|way|number|level|type|set|range|order',
  ].join(
    '|',
  )})s?|using|including|enabling|making|allowing|offering|providing|based|like|new|novel|various|several|different|multiple|one|two|three|first|well|even|across|among|without|via|per|key|important|significant|recent|specific|best|better|good|high|low|large|small|often|together|however|still|around)$`,
  'i',
);
const ADJECTIVE = /(?:al|ive|ous|ble|ic|ent|ant|ary|ful|plex|-\w+)$/i;
const NOUN_LIKE_ADJECTIVE =
  /(?:ment|agent|plant|grant|removal|capital|retrieval|traffic|logic|interval|objective|incentive|library)$/i;
const CJK_FILLER =
  /[的了是在和与及等也都就而被把将从对为于这那其该不有个一我他她们中上下到以并更最很已还]|进行|举[办行]|发[布展]|推[出动]|带动|实现|开展|提供|使用|重点|工作|活动|问题|情况|成为|通过|表示|认为|记者|目前|可以|可能|同时|相关|开始|来自|作为|随着|期间|分别|显示|介绍|超过|达|今年|同比|环比|同期|方面|自己|万|亿|元|各|多|大|新/;

const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });

/** The phrases of a text that could title a section: short runs of content words that end in a noun. */
export function keyPhrases(text: string): string[] {
  return hasCjk(text)
    ? cjkPhrases(text)
    : text.split(/[^\p{L}\d' -]+/u).flatMap((clause) => phrasesOf(clause.split(' ')));
}

function phrasesOf(words: string[]): string[] {
  const isContent = (word: string): boolean => /^\p{L}[\p{L}\d-]+$/u.test(word) && !isStopWord(word.toLowerCase());
  return words.flatMap((_, from) =>
    Array.from({ length: MAX_PHRASE_WORDS }, (__, extra) => words.slice(from, from + extra + 1))
      .filter(
        (run, extra) =>
          run.length === extra + 1 &&
          run.every((word) => isContent(word) && !NO_SUBJECT.test(word)) &&
          isNoun(run.at(-1)!, run.length === 1),
      )
      .map((run) => run.join(' ')),
  );
}

/** A word alone says too little, unless a capital inside it shows it to be a name. */
function isNoun(word: string, isAlone: boolean): boolean {
  if (isAlone) return /^\p{Lu}\p{Ll}+\p{Lu}/u.test(word);
  return !ADJECTIVE.test(word) || NOUN_LIKE_ADJECTIVE.test(word);
}

function cjkPhrases(text: string): string[] {
  const words = Array.from(segmenter.segment(text), ({ segment, index }) =>
    // What follows a digit is its measure word.
    hasCjk(segment) &&
    !/\d/.test(text.charAt(index - 1)) &&
    !CJK_FILLER.test(segment) &&
    !/[\u3040-\u309f]/.test(segment)
      ? segment
      : '',
  );
  return words.flatMap((_, index) => {
    const runs = [2, MAX_PHRASE_WORDS].map((length) => words.slice(index, index + length));
    // A shorter phrase is one word, and as often a verb as a subject.
    return runs
      .filter((run) => run.every(Boolean))
      .map((run) => run.join(''))
      .filter(({ length }) => length >= LEAST_CJK_LENGTH);
  });
}
