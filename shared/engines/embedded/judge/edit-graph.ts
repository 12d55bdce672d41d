import { BinaryReader, BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import { sum } from '../../../text/collections.ts';

// Field numbers from onnx.proto.
const MODEL = { graph: 7 };
const GRAPH = { node: 1, output: 12 };
const VALUE = { name: 1 };
const NODE = { input: 1, output: 2, operator: 4, attribute: 5 };
const ATTRIBUTE = { name: 1, ints: 8, type: 20 };
const TYPE_INTS = 7;

interface Field {
  number: number;
  /** The whole field as it was encoded. */
  raw: Uint8Array;
  /** The content of a string or a message. */
  content: Uint8Array | undefined;
}

export interface GraphNode {
  operator: string;
  inputs: string[];
  outputs: string[];
  /** A new node's one attribute, a list of integers. Those of a node that was read are not decoded. */
  attribute?: [name: string, values: number[]];
}

/** Given a graph's nodes, says which nodes take the place of each, or undefined to keep it. */
export type GraphEdit = (nodes: GraphNode[]) => (node: GraphNode) => GraphNode[] | undefined;

function fieldsOf(message: Uint8Array): Field[] {
  const reader = new BinaryReader(message);
  const fields: Field[] = [];
  while (reader.pos < reader.len) {
    const start = reader.pos;
    const [number, type] = reader.tag();
    const content = type === WireType.LengthDelimited ? reader.bytes() : void reader.skip(type);
    fields.push({ number, content, raw: message.subarray(start, reader.pos) });
  }
  return fields;
}

function decodeNode(content: Uint8Array): GraphNode {
  const fields = fieldsOf(content);
  const strings = (wanted: number): string[] =>
    fields.filter(({ number }) => number === wanted).map((field) => new TextDecoder().decode(field.content));
  return { operator: strings(NODE.operator).join(), inputs: strings(NODE.input), outputs: strings(NODE.output) };
}

function encodeNode({ operator, inputs, outputs, attribute }: GraphNode): Uint8Array {
  const writer = new BinaryWriter().tag(GRAPH.node, WireType.LengthDelimited).fork();
  for (const input of inputs) writer.tag(NODE.input, WireType.LengthDelimited).string(input);
  for (const output of outputs) writer.tag(NODE.output, WireType.LengthDelimited).string(output);
  writer.tag(NODE.operator, WireType.LengthDelimited).string(operator);
  if (attribute) {
    writer.tag(NODE.attribute, WireType.LengthDelimited).fork();
    writer.tag(ATTRIBUTE.name, WireType.LengthDelimited).string(attribute[0]);
    for (const value of attribute[1]) writer.tag(ATTRIBUTE.ints, WireType.Varint).int64(value);
    writer.tag(ATTRIBUTE.type, WireType.Varint).int32(TYPE_INTS).join();
  }
  return writer.join().finish();
}

function encodeOutput(name: string): Uint8Array {
  const writer = new BinaryWriter().tag(GRAPH.output, WireType.LengthDelimited).fork();
  return writer.tag(VALUE.name, WireType.LengthDelimited).string(name).join().finish();
}

/** An ONNX model with its nodes edited, each by the first edit that takes it. Any `outputs` are inner tensors that it gives out too. */
export function editGraph(model: Uint8Array, edits: GraphEdit[], outputs: string[] = []): Uint8Array {
  return Buffer.concat(
    fieldsOf(model).flatMap(({ number, raw, content }) => {
      if (number !== MODEL.graph || !content) return [raw];
      const parts = [...editedFields(content, edits), ...outputs.map(encodeOutput)];
      const length = sum(parts.map((part) => part.length));
      return [new BinaryWriter().tag(MODEL.graph, WireType.LengthDelimited).uint32(length).finish(), ...parts];
    }),
  );
}

function editedFields(graph: Uint8Array, edits: GraphEdit[]): Uint8Array[] {
  const fields = fieldsOf(graph).map(({ number, raw, content }) => ({
    raw,
    node: number === GRAPH.node && content ? decodeNode(content) : undefined,
  }));
  const replacers = edits.map((edit) => edit(fields.flatMap(({ node }) => node ?? [])));
  return fields.flatMap(({ raw, node }) => {
    const replacement = node && replacers.map((replace) => replace(node)).find(Boolean);
    return replacement?.map(encodeNode) ?? [raw];
  });
}
