import { posix } from 'node:path';
import { DOMParser } from 'linkedom';
import { decodeText } from '../../decode.ts';
import { UnreadableError } from '../../document.ts';
import type { ZipEntry } from '../../zip.ts';

/** One XML file of an Office file, with the files that it refers to. */
export interface XmlPart {
  root: Element;
  links: { id: string; type: string; open(): Promise<XmlPart> }[];
}

export async function openPart(files: Map<string, ZipEntry>, path: string): Promise<XmlPart> {
  const file = files.get(path);
  if (!file) throw new UnreadableError(`corrupt: ${path} is missing from it`);
  const folder = posix.dirname(path);
  const relationships = files.get(`${folder}/_rels/${posix.basename(path)}.rels`);
  const links = (relationships ? [...(await parse(relationships)).children] : []).map((link) => ({
    id: link.getAttribute('Id') ?? '',
    type: posix.basename(link.getAttribute('Type') ?? ''),
    open: () => openPart(files, posix.resolve('/', folder, link.getAttribute('Target') ?? '').slice(1)),
  }));
  return { root: await parse(file), links };
}

/** The part that one of an element's attributes refers to. */
export async function linkedPart(from: XmlPart, element: Element, attribute: string): Promise<XmlPart | undefined> {
  return from.links.find(({ id }) => id === element.getAttribute(attribute))?.open();
}

/** Every element below with this name, which includes its prefix. */
export function all(element: Element | undefined, name: string): Element[] {
  return element ? [...element.getElementsByTagName(name)] : [];
}

async function parse(file: ZipEntry): Promise<Element> {
  const xml = new DOMParser().parseFromString(await decodeText(await file.read()), 'text/xml');
  return (xml as unknown as Document).documentElement;
}
