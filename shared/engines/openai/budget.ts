import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { RunStoppedError } from '../../errors.ts';
import type { Spend } from '../../stores/store.ts';
import type { EngineDependencies, EngineSettings } from '../engine-settings.ts';

const POLLS = 20;

/** Swaps a reservation for what the call really used. */
type Settle = (used: Spend) => Promise<void>;

/** Holds the caps with any number of calls in flight, by reserving the most that each could use before it starts. */
export class Budget {
  private readonly oneAtATime = pLimit(1);
  private readonly unsettled = new Set<Promise<void>>();

  constructor(
    private readonly caps: Pick<EngineSettings, 'maxCostUsd' | 'maxTokens'>,
    private readonly dependencies: Pick<EngineDependencies, 'spend' | 'signal' | 'capPatienceMs'>,
  ) {}

  async reserve(most: Spend): Promise<Settle> {
    if (this.caps.maxCostUsd === undefined && this.caps.maxTokens === undefined) return async () => undefined;
    return this.oneAtATime(async () => {
      await this.waitForRoom(most);
      return this.hold(most);
    });
  }

  private async waitForRoom(most: Spend): Promise<void> {
    const { spend, signal, capPatienceMs = 0 } = this.dependencies;
    const deadline = Date.now() + capPatienceMs;
    for (;;) {
      // Taken first, so that a call which settles while the counter is read still earns another try.
      const inFlight = [...this.unsettled];
      const passed = this.capPassedBy(await spend.add(most));
      if (!passed) return;
      await spend.add({ tokens: -most.tokens, usd: -most.usd });
      if (inFlight.length > 0) await Promise.race(inFlight);
      else if (Date.now() < deadline) await sleep((capPatienceMs / POLLS) * Math.random(), undefined, { signal });
      else throw new RunStoppedError(`The next model call could pass ${passed}. Raise the cap and run again.`);
    }
  }

  private capPassedBy(total: Spend): string | undefined {
    const { maxTokens = Infinity, maxCostUsd = Infinity } = this.caps;
    if (total.tokens > maxTokens) return `the cap of ${maxTokens} tokens (--max-tokens), reaching ${total.tokens}`;
    if (total.usd > maxCostUsd) return `the cap of $${maxCostUsd} (--max-cost), reaching $${total.usd.toPrecision(3)}`;
    return undefined;
  }

  private hold(most: Spend): Settle {
    let markSettled: () => void;
    const settled = new Promise<void>((resolve) => (markSettled = resolve));
    this.unsettled.add(settled);
    return async (used) => {
      try {
        await this.dependencies.spend.add({ tokens: used.tokens - most.tokens, usd: used.usd - most.usd });
      } finally {
        this.unsettled.delete(settled);
        markSettled();
      }
    };
  }
}
