const MB = 1024 * 1024;

export const MAX_FILES = 20_000;
export const MAX_FILE_BYTES = 250 * MB;
/** The XML in one Office file, which its parser holds in memory many times over. */
export const MAX_MARKUP_BYTES = 200 * MB;
/** What a bundle's archives together, or one Office file, may unpack to. */
export const MAX_UNPACKED_BYTES = 1024 * MB;
export const MAX_ARCHIVE_DEPTH = 3;

export function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / MB).toLocaleString('en')} MB`;
}
