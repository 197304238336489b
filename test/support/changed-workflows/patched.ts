import { patched } from '@temporalio/workflow';
import { slotSpin as original } from '../../../apps/worker/src/workflows/slot-spin.js';
import { slotSpin as reordered } from './reordered.js';

export function slotSpin(input) {
  return patched('draw-first') ? reordered(input) : original(input);
}
