import type { MemoryBundle } from '../../shared/index.ts';
import { inHashOrder } from '../../shared/audit/calibration/labels.ts';
import { pack } from '../../shared/text/collections.ts';
import { sha256 } from '../../shared/text/hash.ts';

/** Two more than the largest study changes, in case a report passes over some. */
const TOWNS = `Aldermoor Brackwell Calderby Dunmarrow Eskholme Fernwick Garrowby Hathersea Inglemere Jarrowden Kestwick
  Lindhaven Marlcombe Netherby Ottermouth Pendrake Quarrendon Rushmere Saltcote Thornleigh Ulverden Varnhope Westerly
  Yarrowgate Zennorby Ashkirk Birchanger`.split(/\s+/);

/** Each states one town's figures: `@` is the town, and `#` a number from the range that follows. */
const FINDINGS: [least: number, wordings: string[]][] = [
  [
    20_000,
    [
      'The @ waterworks supplied # households in 2025.',
      'In 2025, # households took their water from the @ waterworks.',
      'By the end of 2025 the @ network had # households connected.',
      '@ billed # households for water during 2025.',
    ],
  ],
  [
    1100,
    [
      'Crews in @ repaired # leaks over the year.',
      'A total of # leaks were found and mended across @.',
      "The year's log for @ records # leaks repaired.",
    ],
  ],
];

const WHO =
  'The board|A volunteer group|The depot manager|Our archivist|The staff council|A visiting class|The social club|An apprentice|The front desk|A retired fitter|The town band|The canteen team'.split(
    '|',
  );
const DID =
  'spent a morning discussing|put up a display about|collected memories of|asked for more time to consider|gave a short talk on|drew up a leaflet about|took photographs of|heard mixed opinions on|wrote to the newsletter about|made a scale model of|organised a quiz about'.split(
    '|',
  );
const WHAT =
  'the old pump house|the summer open day|the new uniforms|the cycle shed|the garden by the gate|the painted boardroom ceiling|the lost property cupboard|the long-service awards|the swifts in the tower|the car park rota|the winter choir|the brass nameplates|the footpath along the lane'.split(
    '|',
  );
const WHEN =
  'before the spring holiday|on a wet afternoon|after the annual dinner|while the hall was being painted|at the request of a neighbour|with help from the library|despite a thin turnout|as the evenings drew in|between other duties|to general approval'.split(
    '|',
  );
const HEADINGS = ['From the chair', 'People', 'Operations', 'Around the site', 'Community', 'Looking back'];
const SENTENCES_A_PARAGRAPH = 7;

/**
 * Fictional annual reviews of about 800 tokens, because no real case has 25 sources with a cited number. As on a real
 * page, most of the text is of no use to the task. Every choice follows from a hash, so the bundle never varies.
 */
export function fullPages(): MemoryBundle {
  return {
    task: `For each of the ${TOWNS.length} towns, how many households did its waterworks supply in 2025, and how many leaks were repaired?`,
    settings: { words: 1200 },
    sources: TOWNS.map((town) => ({
      url: `https://${town.toLowerCase()}.example/annual-review`,
      title: `${town} waterworks: annual review`,
      content: review(town),
    })),
  };
}

function review(town: string): string {
  const roll = (seed: string, sides: number): number =>
    Number.parseInt(sha256(`${town} ${seed}`).slice(0, 8), 16) % sides;
  const findings = FINDINGS.map(([least, wordings]) =>
    wordings[roll(`wording ${least}`, wordings.length)]!.replace('@', town).replace(
      '#',
      (least + roll(`figure ${least}`, 7 * least)).toLocaleString('en-US'),
    ),
  );
  const chatter = Array.from({ length: HEADINGS.length * SENTENCES_A_PARAGRAPH - findings.length }, (_, at) => {
    const parts = [WHO, DID, WHAT, WHEN].map((choices, part) => choices[roll(`${at} ${part}`, choices.length)]);
    return `${parts.join(' ')}.`;
  });
  const sentences = inHashOrder([...findings, ...chatter], (sentence) => town + sentence);
  return pack(sentences, SENTENCES_A_PARAGRAPH)
    .map((paragraph, at) => `## ${HEADINGS[at]}\n\n${paragraph.join(' ')}`)
    .join('\n\n');
}
