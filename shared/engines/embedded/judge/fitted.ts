export const FITTED = {
  accuracy: 73.4,
  supported: {
    bias: 0.436,
    entailment: 0.19,
    contradiction: -0.664,
    overlap: 1.355,
    missingWords: -0.472,
    absentQuantity: -0.984,
    differentQuantity: -2.152,
    impliedQuantity: 0.953,
  },
  partial: {
    bias: -1.465,
    entailment: 0.087,
    contradiction: -0.58,
    overlap: 3.606,
    missingWords: -0.063,
    absentQuantity: 0.385,
    differentQuantity: 0.298,
    impliedQuantity: 0.0,
  },
};
