/** The address to link to, if a location is an http or https URL. Nothing else ever becomes a link. */
export function webAddress(location: string): string | undefined {
  return /^https?:\/\//i.test(location) && URL.canParse(location) ? new URL(location).href : undefined;
}
