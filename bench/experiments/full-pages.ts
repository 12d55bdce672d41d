import type { MemoryBundle } from '../../shared/index.ts';
import { inHashOrder } from '../../shared/audit/calibration/labels.ts';
import { pack } from '../../shared/text/collections.ts';
import { sha256 } from '../../shared/text/hash.ts';

/** Two more than the largest study changes, in case a report passes over some. */
const TOWNS = `Aldermoor Brackwell Calderby Dunmarrow Eskholme Fernwick Garrowby Hathersea Inglemere Jarrowden Kestwick
  Lindhaven Marlcombe Netherby Ottermouth Pendrake Quarrendon Rushmere Saltcote Thornleigh Ulverden Varnhope Westerly
  Yarrowgate Zennorby Ashkirk Birchanger`.split(/\s+/);

/** A question of the task, the least figure that answers it, and wordings in which `@` is a town and `#` its figure. */
const MEASURES: [question: string, least: number, wordings: string[]][] = [
  [
    'How many households are supplied?',
    20_000,
    ['The @ waterworks supplies # households.', 'Some # households in @ are supplied from the public main.'],
  ],
  [
    'How many leaks were repaired?',
    1100,
    ['Crews in @ repaired # leaks over the year.', 'A total of # leaks were repaired across @.'],
  ],
  [
    'How many smart meters were installed?',
    2300,
    ['Fitters installed # smart meters in @.', '@ had # smart meters installed, mostly in flats.'],
  ],
  [
    'How much was invested in treatment?',
    310_000,
    ['@ invested £# in treatment.', 'At @, £# was invested in new filters for the treatment plant.'],
  ],
  [
    'How many complaints were received?',
    140,
    ['The @ office received # complaints.', 'In all, # complaints were received from customers in @.'],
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
 * page, most of the text is of no use to the task: each review answers two of its questions.
 * Every choice follows from a hash, so the bundle never varies.
 */
export function fullPages(): MemoryBundle {
  return {
    task: ['Compare these waterworks, town by town.', ...MEASURES.map(([question]) => question)].join(' '),
    sources: TOWNS.map((town, index) => ({
      url: `https://${town.toLowerCase()}.example/annual-review`,
      title: `${town} waterworks: annual review`,
      content: review(town, index),
    })),
  };
}

function review(town: string, index: number): string {
  const roll = (seed: string, sides: number): number =>
    Number.parseInt(sha256(`${town} ${seed}`).slice(0, 8), 16) % sides;
  const measures = [index, index + 2].map((at) => MEASURES[at % MEASURES.length]!);
  const findings = measures.map(([, least, wordings]) =>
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
