import { ordersModel } from './model-orders.ts';
import type { Unit } from './unit.ts';
import { splitUnits } from './units.ts';

/** The units that may yield a fact. */
export function contentUnits(text: string): Unit[] {
  return splitUnits(text).filter((unit) => !ordersModel(unit.text));
}
