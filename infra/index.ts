export { Factline, type FactlineProps } from './factline.ts';
