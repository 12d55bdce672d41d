import { best } from '../../../text/collections.ts';
import { detectLanguage } from '../../../text/language.ts';
import { plainText } from '../../../text/plain-text.ts';
import { questionsIn } from '../../../text/questions.ts';
import { cosine } from '../../../text/similarity.ts';
import { countWords } from '../../../text/words.ts';
import type { Outline } from '../../ranker.ts';
import type { ChooseModels } from '../models/index.ts';
import { readTask } from './task-parts.ts';

const MAX_TOPICS = 30;
const MAX_WORDS = { oneSection: 16, heading: 26 };
const MAX_HEADING_CHARACTERS = 240;
/** The one section of a task of one part, whose own words are the title. */
const FINDINGS: Record<string, string> = {
  en: 'Findings',
  zh: '主要发现',
  ja: '主な知見',
  de: 'Befunde',
  fr: 'Constats',
  es: 'Hallazgos',
};

/** A section for each thing that the task asks. Headings are whole sentences or items of the task, never excerpts. */
export async function outline(task: string, choose: ChooseModels): Promise<Outline> {
  const language = detectLanguage(task);
  const models = choose([], task);
  const parts = (await readTask(task, models)).filter(({ role }) => role !== 'form');
  const requests = parts.filter(({ role, text }) => role === 'request' && !/[:：]$/.test(text));
  const topics = requests.slice(0, MAX_TOPICS).flatMap(({ text }) => {
    const questions = questionsIn(text).map(tidied);
    if (questions.length > 1 && countWords(text) <= MAX_WORDS.oneSection) return { title: heading(text), questions };
    return questions.map((question) => ({ title: heading(question), questions: [question] }));
  });

  const hasHeadline = topics.length === 1 || (requests[1]?.listed && !requests[0]!.listed);
  const background = parts.filter((part) => !requests.includes(part)).map(({ text }) => heading(text));
  const names = hasHeadline ? [topics[0]!.title] : [...background, ...topics.map(({ title }) => title)];
  const [whole, ...vectors] = await models.embed([parts.map(({ text }) => text).join(' '), ...names]);
  const fit = (at: number): number => cosine(whole!, vectors[at]!) - countWords(names[at]!) / 300;
  const title = names[best(names.keys(), fit) ?? 0] ?? heading(plainText(task));
  if (topics.length > 1) return { title, language, topics };
  return {
    title,
    language,
    topics: [{ title: FINDINGS[language] ?? title, questions: topics[0]?.questions ?? [title] }],
  };
}

function heading(text: string): string {
  const bare = tidied(countWords(text) <= MAX_WORDS.heading ? text : text.replace(/ ?[(（][^()（）]*[)）]/g, ''));
  if (bare.length <= MAX_HEADING_CHARACTERS) return bare;
  return `${bare.slice(0, MAX_HEADING_CHARACTERS).replace(/[,;]? \S*$/, '')}…`;
}

function tidied(text: string): string {
  const bare = text.replace(/^(?:please,?|also,|and|und) |[.。:：;；,]+$/gi, '');
  return /^\p{Ll}+\p{Lu}/u.test(bare) ? bare : bare.charAt(0).toUpperCase() + bare.slice(1);
}
