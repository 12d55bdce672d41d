import { NEWS_PHRASES, type NewsPhrases } from './news-phrases.ts';

/** The fixed wording of a report. */
export interface Phrases extends NewsPhrases {
  summary: string;
  findings: string;
  otherFindings: string;
  gaps: string;
  references: string;
  unanswered: string;
  partly: string;
  /** For an engine that cannot know that the sources are silent. */
  weak: string;
  /** Opens the passages that such an engine shows all the same. */
  nearest: string;
  /** Where the passages are on a question's subject, but lack the word that it turns on. */
  unmatched(word: string): string;
  missing: string;
  sourcesDiffer: string;
  earlier: string;
  superseded: string;
  /** Brings in what an earlier or superseded source says against the current fact. */
  differs(source: string): string;
  asOf(date: string): string;
  assessmentKey: string;
  /** Marks an assessment in a sheet, where a dagger would spoil a figure. */
  assessment: string;
}

const ENGLISH: Phrases = {
  ...NEWS_PHRASES.en,
  summary: 'Summary',
  findings: 'Findings',
  otherFindings: 'Other findings',
  gaps: 'Gaps',
  references: 'References',
  unanswered: 'The sources do not answer: ',
  partly: 'The sources only partly answer: ',
  weak: 'No close match was found for: ',
  nearest: 'No close match was found. This comes nearest.',
  unmatched: (word) => `No passage in this brief mentions “${word}”.`,
  missing: 'Missing: ',
  sourcesDiffer: 'Sources differ: ',
  earlier: 'earlier source',
  superseded: 'superseded source',
  differs: (source) => `${source.startsWith('e') ? 'An' : 'A'} ${source} differs: `,
  asOf: (date) => `As of ${date}.`,
  assessmentKey: 'Factline’s own assessment, drawn from the sources cited.',
  assessment: 'Factline’s assessment',
};

const PHRASES: Record<string, Phrases> = {
  en: ENGLISH,
  zh: {
    ...NEWS_PHRASES.zh,
    summary: '摘要',
    findings: '发现',
    otherFindings: '其他发现',
    gaps: '资料缺口',
    references: '参考文献',
    unanswered: '现有资料未回答：',
    partly: '现有资料仅部分回答：',
    weak: '未找到贴切的段落：',
    nearest: '未找到贴切的段落，以下最为接近。',
    unmatched: (word) => `本简报的段落均未提及“${word}”。`,
    missing: '缺少：',
    sourcesDiffer: '来源说法不一：',
    earlier: '较早来源',
    superseded: '已被取代的来源',
    differs: (source) => `${source}说法不同：`,
    asOf: (date) => `截至 ${date}。`,
    assessmentKey: 'Factline 依据所引来源作出的判断。',
    assessment: 'Factline 的判断',
  },
  ja: {
    ...NEWS_PHRASES.ja,
    summary: '要約',
    findings: '知見',
    otherFindings: 'その他の知見',
    gaps: '未回答の点',
    references: '参考文献',
    unanswered: '資料からは分からない点：',
    partly: '資料から一部しか分からない点：',
    weak: '該当する箇所が見つからなかった点：',
    nearest: '該当する箇所はなく、最も近いものを示す。',
    unmatched: (word) => `「${word}」に触れた箇所はこの報告にない。`,
    missing: '不足：',
    sourcesDiffer: '資料間に相違がある：',
    earlier: '以前の資料',
    superseded: '旧版の資料',
    differs: (source) => `${source}の記載は異なる：`,
    asOf: (date) => `${date} 時点。`,
    assessmentKey: '引用した資料に基づく Factline 独自の評価。',
    assessment: 'Factline の評価',
  },
  de: {
    ...NEWS_PHRASES.de,
    summary: 'Zusammenfassung',
    findings: 'Befunde',
    otherFindings: 'Weitere Befunde',
    gaps: 'Offene Fragen',
    references: 'Quellen',
    unanswered: 'Die Quellen beantworten nicht: ',
    partly: 'Die Quellen beantworten nur teilweise: ',
    weak: 'Keine passende Stelle gefunden zu: ',
    nearest: 'Keine passende Stelle gefunden. Dies kommt am nächsten.',
    unmatched: (word) => `Keine Stelle in diesem Bericht erwähnt „${word}“.`,
    missing: 'Es fehlt: ',
    sourcesDiffer: 'Die Quellen widersprechen sich: ',
    earlier: 'frühere Quelle',
    superseded: 'überholte Quelle',
    differs: (source) => `Eine ${source} weicht ab: `,
    asOf: (date) => `Stand: ${date}.`,
    assessmentKey: 'Factlines eigene Einschätzung auf Grundlage der zitierten Quellen.',
    assessment: 'Factlines Einschätzung',
  },
  es: {
    ...NEWS_PHRASES.es,
    summary: 'Resumen',
    findings: 'Hallazgos',
    otherFindings: 'Otros hallazgos',
    gaps: 'Lagunas',
    references: 'Referencias',
    unanswered: 'Las fuentes no responden: ',
    partly: 'Las fuentes solo responden en parte: ',
    weak: 'No se halló un pasaje cercano para: ',
    nearest: 'No se halló un pasaje cercano. Esto es lo más próximo.',
    unmatched: (word) => `Ningún pasaje de este informe menciona «${word}».`,
    missing: 'Falta: ',
    sourcesDiffer: 'Las fuentes difieren: ',
    earlier: 'fuente anterior',
    superseded: 'fuente sustituida',
    differs: (source) => `Una ${source} difiere: `,
    asOf: (date) => `Situación a ${date}.`,
    assessmentKey: 'Valoración propia de Factline a partir de las fuentes citadas.',
    assessment: 'Valoración de Factline',
  },
  fr: {
    ...NEWS_PHRASES.fr,
    summary: 'Résumé',
    findings: 'Constats',
    otherFindings: 'Autres constats',
    gaps: 'Lacunes',
    references: 'Références',
    unanswered: 'Les sources ne répondent pas à : ',
    partly: 'Les sources ne répondent qu’en partie à : ',
    weak: 'Aucun passage proche n’a été trouvé pour : ',
    nearest: 'Aucun passage proche n’a été trouvé. Voici ce qui s’en approche le plus.',
    unmatched: (word) => `Aucun passage de ce rapport ne mentionne « ${word} ».`,
    missing: 'Il manque : ',
    sourcesDiffer: 'Les sources divergent : ',
    earlier: 'source antérieure',
    superseded: 'source remplacée',
    differs: (source) => `Une ${source} diverge : `,
    asOf: (date) => `Situation au ${date}.`,
    assessmentKey: 'Appréciation propre à Factline, tirée des sources citées.',
    assessment: 'Appréciation de Factline',
  },
};

export const PHRASE_LANGUAGES: string[] = Object.keys(PHRASES);

export function phrasesFor(language: string): Phrases {
  return Object.hasOwn(PHRASES, language) ? PHRASES[language]! : ENGLISH;
}

/** Chinese and Japanese put no space between sentences. */
export function wordSpace(language: string): string {
  return language === 'zh' || language === 'ja' ? '' : ' ';
}
