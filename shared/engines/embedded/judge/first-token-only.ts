import type { GraphEdit, GraphNode } from './edit-graph.ts';

/** The classifier reads only the first token, so after the last attention the others are dropped. */
export const firstTokenOnly: GraphEdit = (nodes) => {
  const attended = nodes.findLast(({ operator }) => operator === 'Reshape')!;
  const residual = nodes.findLast(({ outputs }) => outputs[0]!.endsWith('/attention/output/Add_output_0'))!;
  return (node) => {
    const [output, skipped] = [node.outputs[0]!, node.inputs[1]!];
    if (node === attended) {
      return [
        { operator: 'Constant', inputs: [], outputs: ['first'], attribute: ['value_ints', [0]] },
        { operator: 'Constant', inputs: [], outputs: ['second'], attribute: ['value_ints', [1]] },
        { ...node, outputs: [`${output}_all`] },
        firstOf(`${output}_all`, output),
      ];
    }
    if (node !== residual) return undefined;
    return [firstOf(skipped, `${skipped}_first`), { ...node, inputs: [node.inputs[0]!, `${skipped}_first`] }];
  };
};

/** Tokens lie along the second axis. */
function firstOf(tokens: string, output: string): GraphNode {
  return { operator: 'Slice', inputs: [tokens, 'first', 'second', 'second'], outputs: [output] };
}
