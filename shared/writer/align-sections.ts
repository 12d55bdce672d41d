import { mapSentences, type Placed, placedIn } from '../document/blocks.ts';
import { type Block, GAPS_ID, type Section, type Sentence, sentencesOf, SUMMARY_ID } from '../document/tree.ts';
import { byId, sameCells } from '../text/collections.ts';

type SectionLine = Placed & { section: string };

/**
 * The lines of a report that was written afresh, with the fewest edits to the old one. A line that both have stays
 * where it is, a changed one keeps its place and id, and a new one follows the line that it follows in the fresh
 * report. Tables and the summary take the fresh order. What a person wrote stays where they put it.
 */
export function alignSections(old: Section[], fresh: Section[]): Section[] {
  const isOurs = ({ sentence, section }: SectionLine): boolean => sentence.author === 'model' && section !== GAPS_ID;
  const [before, after] = [linesOf(old).filter(isOurs), linesOf(fresh).filter(isOurs)];
  const heirs = new Map<Sentence, Sentence>();
  const staying = new Set<Sentence>();
  const lines = new Map(after.map(({ sentence }) => [sentence, { ...sentence }]));
  const paired = new Set<Sentence>();
  for (const [matches, stays] of [
    [(a, b) => mayStay(a, b) && isSameLine(a, b), true],
    [(a, b) => mayStay(a, b) && sharesFact(a, b), true],
    [sharesFact, false],
  ] satisfies [typeof sharesFact, boolean][]) {
    for (const now of after.filter(({ sentence }) => !paired.has(sentence))) {
      const was = before.find((line) => !heirs.has(line.sentence) && matches(line, now))?.sentence;
      if (!was) continue;
      paired.add(now.sentence);
      heirs.set(was, Object.assign(lines.get(now.sentence)!, { id: was.id }));
      if (stays) staying.add(was);
    }
  }

  const ours = new Set(before.map(({ sentence }) => sentence));
  const sections = old.map((section) => ({
    ...section,
    blocks: mapSentences(section.blocks, (line) => (staying.has(line) ? heirs.get(line)! : ours.has(line) ? [] : line)),
  }));
  const [homes, standing] = [byId(sections), new Set(sentencesOf(...sections))];
  for (const { id, blocks } of fresh.filter((section) => section.id !== GAPS_ID)) {
    const home = homes.get(id)!;
    for (const [place, block] of blocks.entries()) {
      const own = block.sentences.map((sentence) => lines.get(sentence)!);
      const holds = (other: Block): boolean => other.sentences.some((line) => own.includes(line));
      // A person may have moved a table to another section, and its new rows follow it there.
      let host = (block.columns ? sections.flatMap((section) => section.blocks) : home.blocks).find(holds);
      host ??= home.blocks.find(
        (other) => other.kind === block.kind && block.kind !== 'heading' && sameHead(other, block),
      );
      if (!host && own.every((line) => standing.has(line))) continue;
      if (!host) home.blocks.splice(place, 0, (host = { ...block, sentences: [] }));
      merge(host, own, standing, !!block.columns || id === SUMMARY_ID);
    }
  }
  return sections;
}

function merge({ sentences }: Block, lines: Sentence[], standing: Set<Sentence>, reorders: boolean): void {
  let after = -1;
  for (const line of lines) {
    if (!standing.has(line)) sentences.splice(++after, 0, line);
    else if (sentences.includes(line)) after = sentences.indexOf(line);
  }
  const ordered = reorders ? lines.filter((line) => sentences.includes(line)) : [];
  const places = ordered.map((line) => sentences.indexOf(line)).sort((a, b) => a - b);
  places.forEach((place, index) => (sentences[place] = ordered[index]!));
}

function linesOf(sections: Section[]): SectionLine[] {
  return sections.flatMap(({ id, blocks }) => placedIn(blocks).map((placed) => ({ ...placed, section: id })));
}

function mayStay(a: SectionLine, b: SectionLine): boolean {
  const staysAnywhere = ({ section, sentence }: SectionLine): boolean =>
    section !== SUMMARY_ID && sentence.facts.length > 0;
  return sameHead(a.block, b.block) && (a.section === b.section || (staysAnywhere(a) && staysAnywhere(b)));
}

/** A person may have taken a caption out. */
function sameHead(old: Block, fresh: Block): boolean {
  return (old.caption ?? fresh.caption) === fresh.caption && sameCells(old.columns ?? [], fresh.columns ?? []);
}

function isSameLine(a: SectionLine, b: SectionLine): boolean {
  return sameCells(a.sentence.cells, b.sentence.cells);
}

function sharesFact(a: SectionLine, b: SectionLine): boolean {
  return a.sentence.facts.some((id) => b.sentence.facts.includes(id));
}
