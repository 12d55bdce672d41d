export interface Claim {
  text: string;
  /** Passages that may support it, the likeliest first. */
  evidence: string[];
}

export interface Judgement {
  verdict: 'supported' | 'partial' | 'unsupported' | 'unjudged';
  /** The chance that the verdict is right, from 0 to 1. */
  confidence: number;
  reason: string;
  /** Indexes of the evidence that the verdict rests on. */
  evidence: number[];
}

export interface AuditTasks {
  /** One judgement for each claim, strict towards the evidence. */
  judge(claims: Claim[]): Promise<Judgement[]>;
}
