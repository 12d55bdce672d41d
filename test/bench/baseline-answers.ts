import { containment } from '../../shared/text/similarity.ts';
import { countWords, keywords } from '../../shared/text/words.ts';
import { auditAnswers } from '../support/audit-answers.ts';
import type { Answerers } from '../support/stand-in.ts';
import { writingAnswers } from '../support/writing-answers.ts';

// Dull, honest answers to the baselines' real prompts, beside those to the product's.

const matches = (message: string, pattern: RegExp) => Array.from(message.matchAll(pattern), (match) => match.slice(1));
const words = (text: string) => new Set(keywords(text));

function toLength(message: string, sentences: string[]) {
  const [length, unit] = matches(message, /^LENGTH: about (\d+) (\w+)/gm)[0]!;
  let room = Number(length) * (unit === 'words' ? 1 : 0.6);
  return sentences.filter((sentence, at) => (room -= countWords(sentence)) >= 0 || at === 0).join(' ');
}

export const baselineAnswers: Answerers = {
  ...writingAnswers,
  ...auditAnswers,
  single_pass(message) {
    const sentences = message
      .split(/^SOURCE \[\d+\]: .*$/m)
      .slice(1)
      .flatMap((page, at) => {
        const sentence = page.split(/(?<=\.) |\n|(?<=。)/).find((text) => /^[^#|].*\d/.test(text));
        return sentence ? `${sentence.replace(/[.。]$/, '')} [${at + 1}].` : [];
      });
    return { markdown: `# Report\n\n## Findings\n\n${toLength(message, sentences)}` };
  },
  claimwriter_groups: () => ({ irrelevant: [], title: 'Report', sections: ['Findings'] }),
  claimwriter_assign(message) {
    const sections = matches(message, /^SECTION \d+: (.*)$/gm).map(([title]) => words(title!));
    return {
      facts: matches(message, /^(\d+) (.*)$/gm).map(([n, text]) => {
        const fits = sections.map((section) => containment(section, words(text!)));
        return [Number(n), fits.indexOf(Math.max(...fits)) + 1];
      }),
    };
  },
  claimwriter_section(message) {
    const facts = matches(message, /^(f\d+): (.*?)[.。]?$/gm);
    return {
      markdown: toLength(
        message,
        facts.map(([id, text]) => `${text} {{CITE:${id}}}.`),
      ),
    };
  },
};
