// Written by bench/judge/fit.ts.
export const FITTED = {
  accuracy: 79.3,
  supported: {
    bias: -0.271,
    entailment: 0.183,
    entailmentBySentences: -0.129,
    entailmentByCloseness: 0.245,
    overlap: 1.648,
    missingWords: -0.596,
    phrasing: 1.929,
    impliedQuantity: 0.628,
    objection: -1.056,
  },
  partial: {
    bias: -1.357,
    entailment: 0.105,
    entailmentBySentences: 0.01,
    entailmentByCloseness: -0.063,
    overlap: 3.365,
    missingWords: 0.118,
    phrasing: 1.647,
    impliedQuantity: -0.04,
    objection: -0.536,
  },
};
