export interface Access {
  action: string;
  resource: string;
  /** Values of condition keys. */
  context?: Record<string, string[]>;
}

function matches(patterns: string | string[], value: string) {
  const escaped = (text: string) => text.replaceAll(/[^\w]/g, '\\$&');
  return [patterns].flat().some((pattern) => new RegExp(`^${pattern.split('*').map(escaped).join('.*')}$`).test(value));
}

/** Enough of IAM for the statements that the stack has: Allow, wildcards, and conditions on strings. */
export function isAllowed(statements, { action, resource, context = {} }: Access) {
  return statements.some(
    ({ Effect, Action, Resource, Condition = {} }) =>
      Effect === 'Allow' &&
      matches(Action, action) &&
      matches(Resource, resource) &&
      Object.values<Record<string, string[]>>(Condition)
        .flatMap((tests) => Object.entries(tests))
        .every(([key, patterns]) => context[key]?.every((value) => matches(patterns, value))),
  );
}
