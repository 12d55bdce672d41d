import pLimit from 'p-limit';
import { z } from 'zod';
import { bundleFileSchema } from '../stores/bundle.ts';
import { decodeText } from '../sources/decode.ts';
import { skipped, type Unread, unreadSchema } from '../sources/document.ts';
import { listInputs, tryRead, type Input } from '../sources/inputs.ts';
import { isInstruction, readInstructions } from '../sources/instructions.ts';
import { joinCaptures } from '../sources/join-captures.ts';
import { isPage, isSheet, linkedPath, withLinkedSheets } from '../sources/linked-sheets.ts';
import { unreadSource } from '../sources/make-source.ts';
import { readSources, unsupported } from '../sources/read-file.ts';
import { settingsSchema, type Settings } from '../sources/settings.ts';
import { sourceSchema, type Source } from '../sources/source.ts';
import { readKeptPages } from '../sources/web/kept-pages.ts';
import { pack, unique } from '../text/collections.ts';
import type { Context, Step } from './flow.ts';
import { fanOut, slot } from './scratch.ts';

const ITEM_BYTES = 4_000_000;
const ITEM_FILES = 200;
/** Few, because each is held whole in memory. */
const FILES_AT_ONCE = 8;

/** An input, and where its bytes are: in the bundle, or unpacked in the scratch store. */
const ticketSchema = z.union([
  z.object({ path: z.string(), unread: unreadSchema }),
  z.object({ path: z.string(), file: bundleFileSchema }),
  z.object({ path: z.string(), scratchKey: z.string() }),
]);
type Ticket = z.infer<typeof ticketSchema>;

const readingSchema = z.object({ sources: z.array(sourceSchema), task: z.string().optional() });
export const instructions = slot(
  'list-inputs/instructions',
  z.object({ task: z.string().optional(), settings: settingsSchema }),
);

/** The bundle's style sheets, which are read only for the pages that link to them. */
const styleSheets = slot('list-inputs/style-sheets', z.array(ticketSchema));

const listStep: Step = {
  kind: 'single',
  name: 'list-inputs',
  label: 'Listing files',
  async run(context) {
    const all = await listInputs(context.bundle);
    await instructions.write(context, await readInstructions(all));
    const inputs = all.filter((input) => !isInstruction(input));
    const tickets = await pLimit(FILES_AT_ONCE).map(inputs, (input, index) => ticketFor(input, index, context));
    await styleSheets.write(
      context,
      tickets.filter(({ path }) => isSheet(path)),
    );
    const sizes = new Map(tickets.map((ticket, index) => [ticket, 'unread' in ticket ? 0 : inputs[index]!.bytes]));
    await readStep.assign(
      context,
      pack(tickets, ITEM_BYTES, (ticket) => Math.max(sizes.get(ticket)!, ITEM_BYTES / ITEM_FILES)),
    );
  },
};

const readStep = fanOut({
  name: 'read-sources',
  label: 'Reading sources',
  input: z.array(ticketSchema),
  output: z.array(readingSchema),
  async work(tickets, context) {
    const sheets = tickets.some(({ path }) => isPage(path)) ? await styleSheets.read(context) : [];
    return pLimit(FILES_AT_ONCE).map(tickets, (ticket) => read(ticket, sheets, context));
  },
});

export const intakeSteps: Step[] = [listStep, readStep];

export interface Intake {
  task: string | undefined;
  settings: Settings;
  sources: Source[];
}

/** Every input in path order, with the captures of one URL joined, but copies at different locations not yet marked. */
export async function readIntake(context: Pick<Context, 'scratch'>): Promise<Intake> {
  const { task, settings } = await instructions.read(context);
  const readings = (await readStep.results(context)).flat();
  // Logs of different questions do not say which one the report is to answer.
  const logged = unique(readings.flatMap((reading) => reading.task ?? []));
  return {
    task: task ?? (logged.length === 1 ? logged[0] : undefined),
    settings,
    sources: joinCaptures(readings.flatMap((reading) => reading.sources)),
  };
}

/** An archive is unpacked here, once, so that its files fan out like any others. */
async function ticketFor(input: Input, index: number, { scratch, signal }: Context): Promise<Ticket> {
  signal.throwIfAborted();
  const { path, file } = input;
  const unread = input.unread ?? (isSheet(path) ? undefined : unsupported(path));
  if (unread) return { path, unread };
  if (file) return { path, file };
  const bytes = await tryRead(input);
  if (!(bytes instanceof Uint8Array)) return { path, unread: bytes };
  const scratchKey = `list-inputs/unpacked/${index}`;
  await scratch.put(scratchKey, bytes);
  return { path, scratchKey };
}

async function read(ticket: Ticket, sheets: Ticket[], context: Context): Promise<z.infer<typeof readingSchema>> {
  context.signal.throwIfAborted();
  const { path } = ticket;
  const bytes = isSheet(path) ? skipped('a style sheet') : await bytesOf(ticket, context);
  if (!(bytes instanceof Uint8Array)) return { sources: [unreadSource(path, bytes)] };
  const kept = await readKeptPages(path, bytes);
  if (kept) return { sources: kept };
  const sheetAt = async (href: string): Promise<string | undefined> => {
    const sheet = sheets.find((one) => one.path === linkedPath(path, href));
    const found = sheet && (await bytesOf(sheet, context));
    return found instanceof Uint8Array ? decodeText(found) : undefined;
  };
  return readSources(path, isPage(path) && sheets.length > 0 ? await withLinkedSheets(bytes, sheetAt) : bytes);
}

async function bytesOf(ticket: Ticket, context: Context): Promise<Uint8Array | Unread> {
  const bytes =
    'unread' in ticket
      ? ticket.unread
      : 'file' in ticket
        ? await tryRead({ read: () => context.bundle.read(ticket.file) })
        : await context.scratch.get(ticket.scratchKey);
  if (!bytes) throw new Error(`The unpacked ${ticket.path} is missing from the store`);
  return bytes;
}
