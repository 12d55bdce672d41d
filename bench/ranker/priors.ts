import type { FitPrior } from './descend.ts';

/** What the weights are pulled towards. Labels alone would prize a figure above an answer, and mind no fragment. */
export const PRIORS: Record<'briefs' | 'haystacks', FitPrior> = {
  briefs: {
    weights: {
      answers: 0.5,
      aligned: 1,
      telling: 1,
      whole: 1,
      direct: 2,
      named: 3,
      sources: 1,
      adds: 0.4,
      length: 0.2,
    },
    penalty: 0.1,
  },
  haystacks: { weights: { answers: 1, telling: 0.5, whole: 0.3, direct: 1, named: 2, sources: 1 }, penalty: 0.05 },
};
