import type { GraphEdit, GraphNode } from './edit-graph.ts';

/**
 * Gives each token's activations a scale of their own, in a dynamically quantised model.
 *
 * As published, all tokens share one 8-bit scale. A few have huge activations, which round the others to almost
 * nothing. Dividing each token by its own peak before a product, and multiplying after, changes nothing in exact
 * arithmetic and gives back the accuracy of the unquantised model.
 */
export const scalePerToken: GraphEdit = (nodes) => {
  // ONNX Runtime's quantiser names the integer form of each tensor after the tensor itself.
  const inputOfProduct = new Map<string, string>();
  for (const { operator, inputs, outputs } of nodes) {
    if (operator !== 'MatMulInteger') continue;
    inputOfProduct.set(outputs[0]!.replace(/_output_quantized$/, ''), inputs[0]!.replace(/_quantized$/, ''));
  }
  return (node) => replacements(node, inputOfProduct);
};

/** The nodes that take the place of `node`, if it begins or ends a quantised product. */
function replacements(node: GraphNode, inputOfProduct: Map<string, string>): GraphNode[] | undefined {
  const [input = '', output = ''] = [node.inputs[0], node.outputs[0]];
  if (node.operator === 'DynamicQuantizeLinear') {
    return [
      { operator: 'Abs', inputs: [input], outputs: [`${input}_size`] },
      { operator: 'ReduceMax', inputs: [`${input}_size`], outputs: [`${input}_peak`], attribute: ['axes', [-1]] },
      { operator: 'Div', inputs: [input, `${input}_peak`], outputs: [`${input}_level`] },
      { ...node, inputs: [`${input}_level`] },
    ];
  }
  const source = inputOfProduct.get(output);
  if (source === undefined) return undefined;
  return [
    { ...node, outputs: [`${output}_unscaled`] },
    { operator: 'Mul', inputs: [`${output}_unscaled`, `${source}_peak`], outputs: [output] },
  ];
}
