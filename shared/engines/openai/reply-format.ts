import { z } from 'zod';

/** Azure rejects these keywords. The zod schema still enforces them on the reply. */
const UNPORTABLE = [
  'default',
  'pattern',
  'format',
  'minimum',
  'maximum',
  'exclusiveMinimum',
  'exclusiveMaximum',
  'minLength',
  'maxLength',
  'minItems',
  'maxItems',
];

/** The reply's JSON Schema, in the strict subset that every server takes. */
export function portableSchema(reply: z.ZodType): object {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(reply, {
    io: 'input',
    override({ jsonSchema: node }) {
      for (const keyword of UNPORTABLE) delete node[keyword];
      if (node.properties) Object.assign(node, { required: Object.keys(node.properties), additionalProperties: false });
      if (node.oneOf) node.anyOf = node.oneOf;
      delete node.oneOf;
    },
  });
  return schema;
}

/** The JSON object in a reply, which may follow a local model's thoughts or stand in a code fence. */
export function jsonIn(content: string): unknown {
  const thoughtsEnd = content.trimStart().startsWith('{') ? -1 : content.indexOf('</think>');
  try {
    return JSON.parse(content.slice(content.indexOf('{', thoughtsEnd), content.lastIndexOf('}') + 1));
  } catch {
    return undefined;
  }
}
