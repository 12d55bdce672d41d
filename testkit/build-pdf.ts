import { deflateSync } from 'node:zlib';
import { pdfium, render, withPdf, type Raster } from '../shared/sources/readers/pdf/pdfium.ts';

/** Text at a place in points from the top left of a Letter page. In Courier a character is 0.6 of the size wide. */
interface DrawnText {
  text: string;
  x: number;
  y: number;
  size?: number;
  font?: keyof typeof FONTS;
  link?: string;
}

/** Text, operators of the content stream, an annotation's entries, or a picture that fills the page. */
export type Drawn = DrawnText | { operators: string } | { annotation: string } | { picture: Raster };

const standard = (name: string): string => `/Subtype/Type1/BaseFont/${name}/Encoding/WinAnsiEncoding`;
const wide = (name: string, encoding: string, ordering: string): string =>
  `/Subtype/Type0/BaseFont/${name}/Encoding/${encoding}/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/${name}` +
  `/FontDescriptor<</FontName/${name}/Flags 6>>/W[1 1 300]/CIDSystemInfo<</Registry(Adobe)/Ordering(${ordering})/Supplement 2>>>>]`;
const FONTS = {
  Courier: standard('Courier'),
  Bold: standard('Courier-Bold'),
  Helvetica: standard('Helvetica'),
  Times: standard('Times-Roman'),
  Symbol: '/Subtype/Type1/BaseFont/Symbol',
  SymbolMT: '/Subtype/TrueType/BaseFont/SymbolMT/Encoding/WinAnsiEncoding',
  Chinese: wide('STSong-Light', 'UniGB-UCS2-H', 'GB1'),
  Korean: wide('HYSMyeongJo-Medium', 'UniKS-UCS2-H', 'Korea1'),
  /** A, B and C are Hebrew's first letters, D and E are ☐ and ☒, F is a glyph with no character, and G a minus with none. */
  Odd:
    '/Subtype/Type3/FontBBox[0 0 600 700]/FontMatrix[.001 0 0 .001 0 0]/FirstChar 65/LastChar 71' +
    '/Widths[600 600 600 600 600 600 600]/Encoding<</Differences[65/a/a/a/a/a/a/b]>>' +
    '/CharProcs<</a 4 0 R/b 5 0 R>>/ToUnicode 6 0 R',
};

export function column(lines: string[], x: number, top: number): DrawnText[] {
  return lines.map((text, index) => ({ text, x, y: top + index * 12 }));
}

/** A line from one place to another, as for text. */
export function rule(x: number, y: number, toX: number, toY: number): Drawn {
  return { operators: `${x} ${792 - y} m ${toX} ${792 - toY} l S` };
}

export function pdf(pages: Drawn[][], { trailer = '', title = '' } = {}): Uint8Array {
  const fonts = Object.entries(FONTS).map(([name, font]) => `/${name}<</Type/Font${font}>>`);
  const objects = [
    '<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[]>>>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, index) => `${8 + index * 2} 0 R`).join(' ')}]>>`,
    `<</Font<<${fonts.join('')}>>>>`,
    stream('600 0 50 0 550 700 d1 50 0 500 700 re f'),
    stream('600 0 50 280 550 340 d1 50 280 500 60 re f'),
    stream('begincmap 5 beginbfchar <41><05D0> <42><05D1> <43><05D2> <44><2610> <45><2612> endbfchar endcmap'),
    `<</Title(${title})>>`,
    ...pages.flatMap((page, index) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources 3 0 R/Contents ${9 + index * 2} 0 R/Annots[${page.map(annotation).join('')}]>>`,
      stream(page.map(drawing).join('\n')),
    ]),
  ];
  let file = '%PDF-1.4\n';
  const offsets = objects.map((object, index) => {
    const offset = file.length;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
    return `${String(offset).padStart(10, '0')} 00000 n \n`;
  });
  const table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n${offsets.join('')}`;
  const end = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R/Info 7 0 R${trailer}>>\nstartxref\n${file.length}\n%%EOF`;
  return Buffer.from(file + table + end, 'latin1');
}

function stream(content: string): string {
  return `<</Length ${content.length}>>\nstream\n${content}\nendstream`;
}

function drawing(drawn: Drawn): string {
  if ('annotation' in drawn) return '';
  if ('operators' in drawn) return drawn.operators;
  if ('picture' in drawn) {
    const { data, width, height } = drawn.picture;
    const grey = deflateSync(
      data.filter((_, at) => at % 4 === 0),
      { level: 1 },
    ).toString('latin1');
    return `q 612 0 0 792 0 0 cm BI/W ${width}/H ${height}/BPC 8/CS/G/F/Fl ID ${grey} EI Q`;
  }
  const { text, x, y, size = 10 } = drawn;
  const script = /\p{scx=Han}/u.test(text) ? 'Chinese' : /\p{sc=Hangul}/u.test(text) ? 'Korean' : undefined;
  const bytes = script ? Buffer.from(text, 'utf16le').swap16() : Buffer.from(text, 'latin1');
  return `BT /${script ?? drawn.font ?? 'Courier'} ${size} Tf ${x} ${792 - y} Td <${bytes.toString('hex')}> Tj ET`;
}

function annotation(drawn: Drawn): string {
  if ('annotation' in drawn) return `<<${drawn.annotation}>>`;
  if (!('link' in drawn)) return '';
  const { text, x, y, link } = drawn;
  return `<</Subtype/Link/Rect[${x} ${790 - y} ${x + text.length * 6} ${802 - y}]/A<</S/URI/URI(${link})>>>>`;
}

/** A page as a scanner sees it: askew, on grey paper, with grain that is the same on every run. */
export function scanOf(page: Drawn[], { dpi = 200, degrees = 0.8 } = {}): Promise<Raster> {
  return withPdf(pdf([page]), ({ document }) => {
    const loaded = pdfium.FPDF_LoadPage(document, 0);
    const raster = render(loaded, dpi / 72, (degrees * Math.PI) / 180);
    pdfium.FPDF_ClosePage(loaded);
    for (let at = 0, seed = 1; at < raster.data.length; at += 4) {
      seed = Math.imul(seed, 1664525) + 1013904223;
      raster.data.fill(raster.data[at]! * 0.82 + 12 + (seed >>> 27), at, at + 3);
    }
    return Promise.resolve(raster);
  });
}
