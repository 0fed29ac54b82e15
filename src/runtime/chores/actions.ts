import { sweepKeys } from '../../actions/once.ts';
import { sweepUploads } from '../../actions/uploads.ts';
import { settleInterruptedApprovals } from '../../runs/requests/interrupted.ts';
import type { Chore } from './chores.ts';

export const ACTION_CHORES: Chore[] = [
  { name: 'approvals', everyMs: 5000, perform: settleInterruptedApprovals },
  { name: 'action keys', everyMs: 3_600_000, perform: sweepKeys },
  { name: 'uploads', everyMs: 60_000, perform: sweepUploads },
];
