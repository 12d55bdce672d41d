import type { ProtocolName } from '../audit.ts';
import { defaultProtocol } from './default.ts';
import { paperProtocol } from './paper.ts';
import type { Protocol } from './protocol.ts';

export const PROTOCOLS: Record<ProtocolName, Protocol> = { default: defaultProtocol, paper: paperProtocol };
