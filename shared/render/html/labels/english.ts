function noun(one: string, many: string): (count: number) => string {
  return (count) => (count === 1 ? one : many);
}

interface MetricLabel {
  title: string;
  sentence: (count: number, of: number) => string;
}

function metric(title: string, opening: string, ending: string): MetricLabel {
  return { title, sentence: (count, of) => `${opening} ${count} of ${of} ${ending}.` };
}

export const ENGLISH = {
  contents: 'Contents',
  skip: 'Skip to the text',
  gone: 'This link is to a sentence that is not in this version of the page. It may have been removed or rewritten.',
  evidence: 'Evidence',
  previous: 'Previous',
  next: 'Next',
  close: 'Close',
  keys: '← and → move through the evidence. Esc closes it.',
  embeddedEngine: 'its embedded engine',
  madeWith: (engine: string): string => `Made by Factline with ${engine}.`,
  ledger: 'Source ledger',
  status: { read: 'Read', duplicate: 'Duplicates', skipped: 'Skipped', failed: 'Could not be read' },
  superseded: 'Superseded',

  report: 'Research report',
  edition: (edition: number): string => `Edition ${edition}`,
  question: 'The research question',
  reportHint: 'Choose any sentence to see where it came from.',
  glance: {
    traced: noun('statement traced to a quote', 'statements traced to quotes'),
    assessments: noun('assessment of Factline’s own', 'assessments of Factline’s own'),
    cited: noun('source cited', 'sources cited'),
    changes: noun('change', 'changes'),
    conflicts: noun('conflict', 'conflicts'),
    gaps: noun('open question', 'open questions'),
    flagged: noun('edit to review', 'edits to review'),
    failed: noun('input not read', 'inputs not read'),
  },
  evidenceFrom: (number: number): string => `Evidence from source ${number}`,
  checked: {
    supported: 'Checked against its quotes',
    verbatim: 'In the source’s own words',
    calculation: 'Worked out by code from the figures below',
  },
  assessment: 'Factline’s own assessment.',
  assessmentNote: 'It is not quoted from the sources. It was checked to follow reasonably from its premises.',
  premises: 'Its premises',
  chart: { line: 'Line chart of the table above: ', bar: 'Bar chart of the table above: ' },
  byPerson: 'Written or edited by a person, and not checked',
  flagged: 'Needs another look.',
  calculated: 'Calculated',
  disputed: 'Sources disagree on this',
  otherSources: 'What other sources say',
  standing: { earlier: 'A newer source says otherwise.', superseded: 'Only superseded sources say this.' },
  quotesWithheld: 'Quotes are left out of this copy.',
  conflicts: 'Where sources disagree',
  conflictsIntro: 'The statements in each set cannot all be true.',
  changesSince: (edition: number): string => `Changes since edition ${edition}`,
  because: {
    source: (name: string): string => `Because of what ${name} now says`,
    removed: (name: string): string => `Because ${name} was removed`,
    superseded: (name: string): string => `Because ${name} is superseded`,
    reread: (name: string): string => `Because this release of Factline reads ${name} more exactly`,
    hand: (): string => 'Edited by hand',
    task: (): string => 'Because the task changed',
    settings: (names: string): string => `Because the settings changed: ${names}`,
    date: (date: string): string => `Because the date is now ${date}`,
    'knock-on': (names: string): string => `As a result of the changes in ${names}`,
    recheck: (): string => 'Because the report was checked again',
  },
  minorChanges: 'Changes to capitals, punctuation, citations or place alone',
  cause: { rival: 'says otherwise', superseded: 'is superseded', edited: 'has changed', gone: 'no longer says this' },
  toReview: 'Edits to review',
  inEdition: (edition: number): string => `in edition ${edition}`,
  change: { revised: 'Revised', added: 'Added', removed: 'Removed', flagged: 'Needs another look' },
  leftOut: 'Facts left out',
  leftOutIntro: 'These facts bear directly on the question, but no sentence cites them.',
  leftOutFor: {
    length: 'For length',
    superseded: 'Superseded',
    excluded: 'Excluded in the settings',
    deleted: 'Deleted by a person',
  },

  audit: 'Claim-by-claim audit',
  auditOf: (name: string): string => `Audit of ${name}`,
  auditHint: 'Choose any claim in the report to see its verdict and evidence.',
  outcome: (review: number, claims: number, unconfirmed: number): string =>
    claims === 0
      ? 'The report makes no claim that can be checked.'
      : `Claims that need review: ${review} of ${claims}.${unconfirmed > 0 ? ` Another ${unconfirmed} could not be confirmed.` : ''}`,
  finding: {
    unsupported: 'Unsupported',
    misattributed: 'Wrong citation',
    partial: 'Partly supported',
    unverifiable: 'Cited page missing',
    unjudged: 'Not judged',
    unresolved: 'Broken citation',
    inconsistent: 'At odds with another claim',
    unconfirmed: 'Not confirmed',
    outdated: 'Superseded source',
    doubtful: 'Judge unsure',
    assessment: 'Opinion or advice',
    uncited: 'Supported but uncited',
    supported: 'Supported',
  },
  fault: {
    wrongFigure: 'Wrong figure',
    inventedFigure: 'Figure not in the sources',
    contradicted: 'The source says otherwise',
  },
  amongThem: 'Among them:',
  scores: 'Scores',
  lowerIsBetter: 'Lower is better',
  higherIsBetter: 'Higher is better',
  notMeasured: {
    noClaims: 'Not measured: no claim of fact was judged.',
    noneCited: 'Not measured: no claim cites a reference.',
    allCited: 'Not measured: every claim has a citation.',
    noTask: 'Not measured: with no task, there is no telling which facts matter.',
    noFacts: 'Not measured: key facts were not looked for, or none was found.',
    noSuchFacts: 'Not measured: the sources hold no fact of this kind.',
  },
  withMissingPages: 'That includes those whose cited page is missing.',
  metrics: {
    hall: metric('Unsupported', 'For', 'claims of fact, the sources give no support'),
    hallStrict: metric(
      'Not fully supported',
      'For',
      'claims of fact, support is absent, partial or could not be checked',
    ),
    unverifiable: metric('Cited page missing', 'For', 'claims of fact, the cited page could not be checked'),
    mis: metric(
      'Wrong or broken citation',
      'For',
      'cited claims, the support is in another source or the mark leads nowhere',
    ),
    unc: metric('Citation missing', 'For', 'uncited claims, a source gives support, at least in part'),
    rec: metric(
      'Key facts covered',
      'The report conveys, at least in part,',
      'facts in the sources that matter to its task',
    ),
    recStrict: metric('Fully covered', 'The report fully conveys', 'key facts in the sources'),
    recDirect: metric('Answers covered', 'The report conveys', 'facts that directly answer the question'),
  },
  terms: [
    { term: 'Claim', meaning: 'A sentence, list item, table row or heading of the report that asserts something.' },
    {
      term: 'Judge',
      meaning:
        'The model that reads each claim against the sources. How sure it is of a verdict is its own estimate, and no measure of how true the claim is.',
    },
    {
      term: 'hall, mis, unc, rec',
      meaning:
        'The scores’ names in audit.json and --fail-on: short for hallucination, misattribution, uncited and recall.',
    },
  ],
  protocol: {
    default: {
      term: 'Protocol: default',
      meaning:
        'The method of this audit. Each claim was checked against the sources’ own passages, and opinions are left out of the scores.',
    },
    paper: {
      term: 'Protocol: ClaimProbe',
      meaning:
        'The method of this audit, from the paper of that name. Claims and sources were restated as short facts, and those were compared.',
    },
  },
  review: 'To review, worst first',
  unconfirmedIntro:
    'The judge could not confirm these, and found nothing against them. It often misses a rewording or a conclusion, so many will be sound. Read each beside its quotes, or audit with a model.',
  nothingToReview: 'No claim needs review.',
  more: (count: number): string => `${count} more`,
  showInReport: 'Show in the report',
  confidence: (percent: number): string => `the judge is ${percent}% sure`,
  backToReview: (place: number, of: number): string => `↑ ${place} of ${of} to review`,
  nextToReview: 'Next to review →',
  rivalFigure: (typed: string, given: string): string => `The report gives ${typed}. The source gives ${given}.`,
  atOddsWith: 'Elsewhere the report says: ',
  opinions: 'Opinions and advice',
  opinionsIntro: 'These are the author’s own. They assert no fact that the sources lack, and are in no score.',
  opinionNote: 'It is the author’s own view. Only the facts that it asserts were checked.',
  noneFound: 'None found.',
  noEvidence: 'No passage of the sources bears on this.',
  opposingEvidence: 'What the source says',
  cites: 'It cites ',
  citesWithItsBlock: 'Its paragraph, list or table cites ',
  citeInstead: (cited: string, right: string): string => `Cite ${right} instead of ${cited}.`,
  couldCite: (right: string): string => `It could cite ${right}.`,
  unresolvedMarks: 'Marks that lead to no reference: ',
  closestEvidence: 'Closest passage',
  contradictions: 'Contradictions',
  consistency: {
    contradicts: 'Contradiction',
    partial: 'Partial conflict',
    consistent: 'Consistent',
    unjudged: 'Not judged',
  },
  omissions: 'Omitted facts',
  omissionsIntro: 'Key facts in the sources that the report lacks, the most important first.',
  coverage: { covered: 'Covered', partial: 'Partly covered', unjudged: 'Not judged' },
  markedReport: 'The report, marked',
  citedPages: 'The report’s references',
  fetchStatus: { ok: 'Fetched', moved: 'Moved', dead: 'Dead', blocked: 'Blocked', refused: 'Not fetched' },
  copyOf: (date: string): string => `Checked against a copy of ${date}`,
  match: {
    absent: 'Not among the sources',
    unreadable: 'Could not be read',
    site: 'Checked against other pages of the same site',
    page: 'Among the sources',
  },
};
