import type { Chore } from '../chores.ts';
import { settleInterruptedApprovals } from './approvals.ts';
import { sweepUploads } from './uploads.ts';

export const ACTION_CHORES: Chore[] = [
  { name: 'approvals', everyMs: 5000, perform: settleInterruptedApprovals },
  { name: 'uploads', everyMs: 60_000, perform: sweepUploads },
];
