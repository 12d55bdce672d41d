/** How often a rate's period comes round in a longer one. Months have no fixed number of weeks, nor days of working hours. */
const TIMES: Record<string, Record<string, number>> = {
  day: { week: 7, year: 365 },
  week: { year: 52 },
  month: { year: 12 },
};

export function timesInPeriod(short: string | undefined, long: string | undefined): number | undefined {
  return TIMES[short ?? '']?.[long ?? ''];
}

/** Whether a rate over `period` may be multiplied or divided by this number to give it over another. */
export function convertsPeriod(period: string | undefined, factor: number, operator: string | undefined): boolean {
  return ['day', 'week', 'month', 'year'].some(
    (other) =>
      (operator === '*' && timesInPeriod(period, other) === factor) ||
      (operator === '/' && timesInPeriod(other, period) === factor),
  );
}
