import { endsInStop, endsOpen } from '../../../text/line-breaks.ts';
import { countWords, hasCjk } from '../../../text/words.ts';

export const MAX_WORDS = 75;
const MIN_WORDS = 3;

const VERBS = `accept|achieve|add|allow|apply|begin|bring|close|come|contain|cost|cover|create|cut|deliver|depend|drop|employ|enable|end|exceed|expect|fall|find|give|grow|handle|help|hold|improve|include|increase|keep|lead|let|make|mean|need|offer|open|operate|outperform|pay|provide|raise|reach|receive|recommend|reduce|remain|require|rise|run|save|say|serve|set|show|start|support|take|use|work`;
const FINITE_VERB = new RegExp(
  String.raw`\b(?:is|are|was|were|has|have|had|can|cannot|could|will|would|may|might|must|should|shall|do|does|did|we|[a-z]{2,20}ed|fell|rose|grew|took|made|won|lost|sold|paid|ran|began|kept|held|met|led|saw|said|spent|went|became|got|found|gave|left|built|(?:${VERBS})s?)\b(?!-| of\b)|[a-z]s (?:an?|the|its|their|\d)\b|n['’]t\b`,
);
/** A few words around "of" or "and", with no article in front and no figure, are a caption. */
const CAPTION = /^(?!The |An? )\D*\b(?:of|and|for|in|at|to)\b\D*$/;

/** Talk about the page itself. */
const META = new RegExp(
  [
    String.raw`\b(?:for (?:more )?(?:details|information)|to learn more)\b.{0,120}\b(?:see|visit|refer)\b|\bsee here\b|, see \w|\bthe (?:next|previous) section\b`,
    String.raw`\b(?:(?:we|you)['’]ll|we['’]re going to|(?:we|you) will) (?:see|learn|explore|discuss|look|cover|build|dive|walk|find)\b|\b(?:report|post|guide) will cover\b`,
    String.raw`\b(?:the following(?! (?:day|week|month|quarter|year|season))|as follows|(?:shown|described|listed|discussed|mentioned|detailed|given) (?:below|above|earlier|here)|(?:table|list|example|section|chart|figure)s? (?:below|above)|available here|as above)\b`,
    String.raw`\b(?:supplementary (?:information|materials?|notes?)|inset|(?:plot|half|panel) shows|min read|error bars|et al\.?$|in ref\b)|cited by \d`,
    String.raw`\b(?:we (?:thank|acknowledge|gratefully)|(?:work|research) (?:was|is) (?:supported|funded)|contributed equally|no competing|^correspondence|creative commons|affiliations?(?=:)|present address)\b`,
    '点击(?![率量])|如下|下图|上图|下表|如图|小编|以下信息|为[你您]|详见|^欢迎|扫码|已服务\\d|^(?:来源|作者|编辑|记者|原标题|图|摄)[:：/]|摄$|请(?:稍候|输入|登录)',
  ].join('|'),
  'i',
);
const CROSS_REFERENCE =
  /\b(?:[Ff]ig(?:ure)?s?\.?|Eqs?\.|Equation|Appendix|Sec\.|[Ii]n [Ss]ection|[Rr]efs?\.|Table|Panel|Algorithm) ?\(?(?:S?\d+|[IVX]+|[A-H])[A-Za-z]?\b(?! of the)/;
/** Talk to the reader, unless it gives a figure: "Submit claims within 30 days" is a fact. */
const CHATTER = new RegExp(
  [
    String.raw`^(?:see|view|read|click|check (?:out|our)|learn|discover|explore|find out|visit|download|join|try|get started|feel free|let['’]s|let us|imagine|think|here(?:['’]s| are| is)|below|welcome|thanks|stay tuned|enjoy|compare|contact us|sign up|please (?:see|refer))\b`,
    String.raw`^(?:if you|to) .{5,80}, (?:try|look up|check)\b|^an? (?:\w+ )?(?:guide|look|overview) (?:to|at|of)\b`,
    String.raw`\bthis (?:blog|post|article|guide|tutorial|video|section|topic|page|chapter|document|report|faq|course|repository)\b(?! (?:does not|doesn['’]t|finds|found|recommends|concludes|supersedes))`,
  ].join('|'),
  'i',
);
const MEASURE = /[$€£]\d|\d ?%|\d (?:million|billion|days|hours|weeks|months|years)\b/;
const DEBRIS = new RegExp(
  [
    // Markup, formulas, addresses and cuts.
    String.raw`[{}\\|^†∗〉〈\ufffd\u0080-\u009f]|(?<![A-Z] ?)#(?!\d)|\]\(| \* |https?:|www\.|\w@\w|^[^;]{1,30}; [^;]{1,30}; |^\d[A-Z][a-z]+ |\.\.\.|…|\bImage \d| [=·] |\$[A-Za-z]\w?\$|:\.|\[ ?[A-Z]\w{1,5} ?\+?\d\d`,
    // Pieces that a converter ran together.
    String.raw`(?<!e\.g|i\.e|etc|vs|al|approx|incl|U\.S|[ap]\.m)\. [a-z]+[ ,]|(?:[a-z]{3}|\d)[.:][A-Z][a-z]+ |[a-z]{6}[A-Z][a-z]{5}\S* \w+ \w*[a-z]{5}[A-Z]`,
    // A chart's axis, and a power of ten that lost its superscript.
    String.raw`(?: [\d.]{1,8}){4}|\b10 [−-]?\d`,
  ].join('|'),
);
/** Pictures among words mark a site's own blurb. */
const EMOJI = /\S \p{Emoji_Presentation}/u;
const MAX_SYMBOL_SHARE = 0.03;

/** Whether a reader could take the text for a finished statement, leaving aside what it refers back to. */
export function isStatement(text: string): boolean {
  if (
    !isClean(text) ||
    !/^[^\p{Ll},.;:)，。、；）”]|^\p{Ll}+[\p{Lu}\d-]/u.test(text) ||
    /^["“]\p{Ll}/u.test(text) ||
    /[?？:：]["”]?$/.test(text)
  )
    return false;
  const words = countWords(text);
  if (words < MIN_WORDS) return false;
  if (hasCjk(text)) return endsInStop(text) && (words >= 7 || /\d/.test(text));
  if (!endsInStop(text)) return words <= 16 && /\d/.test(text) && hasVerb(text) && !endsOpen(text) && !isTitle(text);
  return !isTitle(text) && (words >= 9 || hasVerb(text) || (words > MIN_WORDS && !CAPTION.test(text)));
}

/** Whether the text is free of debris, cut-off ends and talk about the page. It need not be a sentence. */
export function isClean(text: string): boolean {
  const symbols = text.match(/[\u0391-\u03a9\u03b1-\u03bb\u03bd-\u03c9∑∫√⊗=_](?![\p{sc=Greek}\w])/gu)?.length ?? 0;
  return (
    countWords(text) <= MAX_WORDS &&
    symbols <= text.length * MAX_SYMBOL_SHARE &&
    isBalanced(text) &&
    !DEBRIS.test(text) &&
    !EMOJI.test(text) &&
    !META.test(text) &&
    !CROSS_REFERENCE.test(text) &&
    !(CHATTER.test(text) && !MEASURE.test(text))
  );
}

export function hasVerb(text: string): boolean {
  return FINITE_VERB.test(text);
}

function isBalanced(text: string): boolean {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return count(/[(（[]/g) === count(/[)）\]]/g) && count(/[“”„「」"]/g) % 2 === 0;
}

/** A headline, which search snippets close with a full stop. */
export function isTitle(text: string): boolean {
  const words = text.match(/\b[A-Za-z]{4,}\b/g) ?? [];
  const lowerCase = words.filter((word) => /^[a-z]/.test(word) && !/^(?:with|from|that|into|your)$/.test(word));
  return words.length > 0 && lowerCase.length <= words.length * 0.25 && !hasVerb(text);
}
