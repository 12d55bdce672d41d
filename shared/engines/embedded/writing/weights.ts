// Written by bench/ranker/fit.ts.

/** The weight of each signal where sources say different things, and where many make the same points. */
export const WEIGHTS: Record<string, [varied: number, repetitive: number]> = {
  meaning: [0.15, 0],
  keywords: [0.05, 0],
  nearby: [0.07, 0.9],
  document: [0.06, 1.52],
  taskMeaning: [-0.02, -0.46],
  taskKeywords: [0, 0],
  taskDocument: [0.12, 0.05],
  taskPlace: [0.06, 0],
  telling: [0.86, 0.56],
  named: [2.66, 1.87],
  sources: [1, 2.33],
  length: [0.11, 0.51],
  answers: [0.25, 0.08],
  reranked: [0.56, 0.24],
  aligned: [0.92, 0],
  direct: [2, 0.94],
  adds: [0.28, 0.7],
  names: [0.17, 0.15],
  number: [0.25, 0.15],
  unit: [0.43, 0],
  whole: [0.93, 0.28],
  standsAlone: [0.01, 0.47],
};
