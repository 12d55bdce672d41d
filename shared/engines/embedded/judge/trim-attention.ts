import type { GraphEdit, GraphNode } from './edit-graph.ts';

/**
 * Takes out of DeBERTa's attention the work that one unpadded input does not need, and changes no result. It masks
 * nothing, and is scored only against the relative positions that occur in it, of the model's 512.
 */
export const trimAttention: GraphEdit = (nodes) => {
  const attention = new Set(nodes.filter(({ outputs }) => outputs[0]!.includes('/attention/self/')));
  const scores = new Set(nodes.flatMap(({ operator, outputs }) => (operator === 'Softmax' ? outputs : [])));
  const masked = new Set(nodes.flatMap(({ operator, inputs }) => (operator === 'Softmax' ? inputs : [])));
  // Two tables of positions, each the mirror of the other, serve every layer.
  const firstTable = [...attention].find(({ operator }) => operator === 'Clip');

  return (node) => {
    if (!attention.has(node)) return undefined;
    const { operator, inputs, outputs } = node;
    if (operator === 'Where' && (masked.has(outputs[0]!) || scores.has(inputs[2]!)))
      return [{ operator: 'Identity', inputs: [inputs[2]!], outputs }];
    // It repeated the positions' vectors for each input of a batch.
    if (operator === 'Tile') return [{ operator: 'Slice', inputs: [inputs[0]!, 'from', 'to', 'one'], outputs }];
    if (operator !== 'Clip') return undefined;
    const table = `${outputs[0]}_whole`;
    return [
      { ...node, outputs: [table] },
      ...(node === firstTable ? rangeOf(table) : []),
      { operator: 'Sub', inputs: [table, 'from'], outputs },
    ];
  };
};

/** Gives `from` and `to`, between which all the values of a table lie. */
function rangeOf(table: string): GraphNode[] {
  return [
    { operator: 'Constant', inputs: [], outputs: ['one'], attribute: ['value_ints', [1]] },
    { operator: 'ReduceMin', inputs: [table], outputs: ['least'] },
    { operator: 'ReduceMax', inputs: [table], outputs: ['most'] },
    { operator: 'Reshape', inputs: ['least', 'one'], outputs: ['from'] },
    { operator: 'Reshape', inputs: ['most', 'one'], outputs: ['last'] },
    { operator: 'Add', inputs: ['last', 'one'], outputs: ['to'] },
  ];
}
