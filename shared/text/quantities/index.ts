export { directionOf } from './bounds.ts';
export { checkQuantities, type QuantityCheck, unsupportedQuantities, worksOut } from './check.ts';
export { areInOtherLanguages } from './language.ts';
export type { Quantity } from './quantity.ts';
export { findQuantities } from './scan.ts';
export { isMoneyOrShare } from './units.ts';
export { type Working, workOut } from './work-out.ts';
export { inFormOf } from './in-form-of.ts';
