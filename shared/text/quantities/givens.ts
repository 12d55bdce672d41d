import { groupBy } from '../collections.ts';
import { hedgesAgree, pairings } from './amount-match.ts';
import { statesDate } from './date-match.ts';
import { isSameFamily } from './names.ts';
import { type Quantity, readingsOf } from './quantity.ts';
import { scanQuantities } from './scan.ts';

const LIMIT = /\b(?:limit|max|minimum|quota|threshold|cap\b|ceiling)|[上下]限|限[制额]|门槛/i;
const DECLINE =
  /\b(?:f[ae]ll|drop|declin|decreas|down|los[est]|lower|reduc|shr[aiu]nk|contract|deficit|cut|below|less)|[降跌减亏]|下滑/i;

/** The quantities that some evidence gives, each once. */
export class Givens {
  readonly all: Quantity[];
  readonly years: Set<number>;
  private readonly byKey: Map<string, Quantity[]>;
  /** Beside a stated limit, a claim may speak of either side of it. */
  private readonly hasLimit: boolean;
  /** "Fell 5%" and "-5%" say the same. */
  private readonly declines: { evidence: boolean; claim: boolean };

  constructor(evidence: string[], claim: string) {
    this.all = [...new Map(evidence.flatMap(scanQuantities).map((given) => [identity(given), given])).values()];
    this.byKey = groupBy(this.all, ({ key }) => key);
    this.years = new Set(this.all.flatMap(({ dates = [] }) => dates.flatMap(({ year }) => year ?? [])));
    this.hasLimit = evidence.some((text) => LIMIT.test(text));
    this.declines = { evidence: evidence.some((text) => DECLINE.test(text)), claim: DECLINE.test(claim) };
  }

  /** The quantity that says just what `claimed` does. */
  find(claimed: Quantity): Quantity | undefined {
    const found = this.findByKey(claimed);
    if (found) return found;
    return claimed.kind === 'name' ? this.findName(claimed) : this.all.find((given) => this.states(given, claimed));
  }

  /** Like `find`, without a search: it misses other units and more precise dates. */
  findByKey(claimed: Quantity): Quantity | undefined {
    return this.byKey.get(claimed.key)?.find((given) => this.states(given, claimed));
  }

  private states(given: Quantity, claimed: Quantity): boolean {
    if (claimed.kind === 'name') return given.key === claimed.key;
    if (statesDate(claimed, given, this.years)) return true;
    if (!isCountable(claimed) || !isCountable(given) || !(this.hasLimit || hedgesAgree(claimed, given))) return false;
    return pairings(claimed, given).some(
      ({ claim, value }) =>
        claim.value === value || (claim.value === -value && this.declines[value < 0 ? 'claim' : 'evidence']),
    );
  }

  /** Digits that stand apart may be found alone, but not in another name if the evidence has "Python 3.9" for "Python 3.8". */
  private findName(claimed: Quantity): Quantity | undefined {
    const { key, digits } = claimed;
    const hasRival = this.all.some((given) => isSameFamily(claimed, given));
    return this.all.find((given) => {
      if (given.kind === 'name' && key.includes('.') && given.key.startsWith(`${key}.`)) return true;
      if (digits === undefined) return false;
      if (given.kind === 'name')
        return given.key === `#${digits}` || (!hasRival && given.key.replace(/^\D+/, '') === digits);
      return (
        given.text === digits || (isCountable(given) && String(given.value) === digits && !(hasRival && given.unit))
      );
    });
  }
}

function identity(quantity: Quantity): string {
  const { bound, noun, text, incidental } = quantity;
  return [
    text,
    bound,
    noun,
    incidental,
    quantity.key,
    ...readingsOf(quantity).map(({ value, unit }) => `${value}${unit}`),
  ].join('|');
}

/** Whether a quantity can be read as a plain count: "2000" may be no year, and "gave Acme 300" no name. */
function isCountable({ kind, text, value, digits }: Quantity): boolean {
  return kind === 'number' || Number((digits ?? text).normalize('NFKC')) === value;
}
