import { skipped, type Document, type Reading } from '../../document.ts';
import { joinParts } from '../../markdown/parts.ts';
import { openPackage } from './package.ts';
import { readSlide } from './slide.ts';
import { all, linkedPart, openPart } from './xml-part.ts';

export async function read(bytes: Uint8Array, path: string): Promise<Reading> {
  const presentation = await openPart(await openPackage(bytes), 'ppt/presentation.xml');
  const slides: { label: string; title: string; text: string }[] = [];
  const hidden: Document[] = [];
  for (const [index, link] of all(presentation.root, 'p:sldId').entries()) {
    const slide = await linkedPart(presentation, link, 'r:id');
    if (!slide) continue;
    if (['0', 'false'].includes(slide.root.getAttribute('show') ?? '')) {
      hidden.push({ location: `${path}#slide-${index + 1}`, text: '', unread: skipped('hidden slide') });
    } else {
      slides.push({ label: `slide ${index + 1}`, ...(await readSlide(slide)) });
    }
  }
  return { documents: [{ ...joinParts(slides), title: slides[0]?.title }, ...hidden] };
}
