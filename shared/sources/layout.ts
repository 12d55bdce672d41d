// What a path in a bundle means, whether it lies in a folder, in an archive or in S3.

export const STATE_FOLDER = '.factline';
const TASK_FILE = /^task\.(?:md|txt|markdown)(?:\.txt)?$/i;
const SETTINGS_FILE = /^factline\.json$/i;
const LITTER = /^(?:\.|~\$|~.*\.tmp$|(?:__MACOSX|node_modules|__pycache__|thumbs\.db|desktop\.ini|Icon\r)$)/i;

export function isTaskFile(path: string): boolean {
  return TASK_FILE.test(path);
}

export function isSettingsFile(path: string): boolean {
  return SETTINGS_FILE.test(path);
}

/** Hidden files, lock files and the folders that systems and tools leave behind. */
export function isLitter(name: string): boolean {
  return name !== '..' && LITTER.test(name);
}

/** The path up to its first part that is litter, if it has one. */
export function litterRoot(path: string): string | undefined {
  const names = path.split('/');
  const index = names.findIndex(isLitter);
  return index < 0 ? undefined : names.slice(0, index + 1).join('/');
}

export function withoutOutputFolders<File extends { path: string }>(files: File[]): File[] {
  const outputs = new Set(
    files.flatMap(({ path }) => {
      const index = `/${path}`.indexOf(`/${STATE_FOLDER}/`);
      return index < 0 ? [] : [path.slice(0, index)];
    }),
  );
  return files.filter(({ path }) => !foldersOf(path).some((folder) => outputs.has(folder)));
}

/** Zipping a folder puts all its files under the folder's name, which is no part of their paths in the bundle. */
export function withoutWrappingFolder<File extends { path: string }>(files: File[]): File[] {
  const tops = new Set(files.filter(({ path }) => !litterRoot(path)).map(({ path }) => foldersOf(path)[1] ?? ''));
  const [top] = tops;
  if (tops.size > 1 || !top || top === '../' || top === '/') return files;
  return files.map((file) => (file.path.startsWith(top) ? { ...file, path: file.path.slice(top.length) } : file));
}

/** By code unit, so that neither the file system nor the locale decides the order. */
export function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : Number(a.path > b.path);
}

/** "a/b/c" lies in "", "a/" and "a/b/". */
function foldersOf(path: string): string[] {
  return ['', ...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1))];
}
