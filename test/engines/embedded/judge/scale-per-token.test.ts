import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { expect, it } from 'vitest';
import { editGraph } from '../../../../shared/engines/embedded/judge/edit-graph.ts';
import { scalePerToken } from '../../../../shared/engines/embedded/judge/scale-per-token.ts';

/** Protobuf from [field number, value] pairs. */
type Message = [number, number | string | Uint8Array | Message][];

function encode(message: Message): Uint8Array {
  const writer = new BinaryWriter();
  for (const [field, value] of message) {
    if (typeof value === 'number') writer.tag(field, WireType.Varint).int32(value);
    else writer.tag(field, WireType.LengthDelimited).bytes(Array.isArray(value) ? encode(value) : Buffer.from(value));
  }
  return writer.finish();
}

const [FLOAT, INT8] = [1, 3];
const node = (operator: string, inputs: string[], outputs: string[], ...more: Message): Message[number] => [
  1,
  [
    ...inputs.map((name): Message[number] => [1, name]),
    ...outputs.map((name): Message[number] => [2, name]),
    [4, operator],
    ...more,
  ],
];
const floats = (name: string): Message => [
  [1, name],
  [2, [[1, [[1, FLOAT]]]]],
];

/** y = x · [[1], [2]], quantised and named as ONNX Runtime does it. */
const model = encode([
  [1, 7],
  [
    7,
    [
      node('DynamicQuantizeLinear', ['x'], ['x_quantized', 'x_scale', 'x_zero_point']),
      node('MatMulInteger', ['x_quantized', 'w', 'x_zero_point'], ['y_output_quantized']),
      node(
        'Cast',
        ['y_output_quantized'],
        ['y_cast'],
        [
          5,
          [
            [1, 'to'],
            [3, FLOAT],
            [20, 2],
          ],
        ],
      ),
      node('Mul', ['y_cast', 'x_scale'], ['y']),
      [2, 'product'],
      [
        5,
        [
          [1, 2],
          [1, 1],
          [2, INT8],
          [8, 'w'],
          [9, Uint8Array.of(1, 2)],
        ],
      ],
      [11, floats('x')],
      [12, floats('y')],
    ],
  ],
  [8, [[2, 12]]],
]);

async function run(bytes: Uint8Array): Promise<number[]> {
  const session = await InferenceSession.create(bytes, { intraOpNumThreads: 1 });
  const { y } = await session.run({ x: new Tensor('float32', [1000, 0, 0.5, 1], [2, 2]) });
  return Array.from(y!.data as Float32Array);
}

it('keeps a small token from being rounded away beside a huge one', async () => {
  expect(await run(model)).toEqual([expect.closeTo(1000, 1), 0]);
  expect(await run(editGraph(model, [scalePerToken]))).toEqual([expect.closeTo(1000, 1), expect.closeTo(2.5, 1)]);
});
