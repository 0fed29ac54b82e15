import {
  BookOpen,
  CircleArrowUp,
  Flag,
  Link2,
  type LucideIcon,
  Pencil,
  Plug,
  ScanSearch,
  Split,
  Workflow,
  Zap,
} from 'lucide-react';
import type { StepType } from '../../../src/definition/workflow.ts';

export const STEP_KINDS: Record<StepType, { name: string; icon: LucideIcon }> = {
  'get-data': { name: 'Read data', icon: ScanSearch },
  'load-related-record': { name: 'Related record', icon: Link2 },
  'update-data': { name: 'Update data', icon: Pencil },
  'trigger-action': { name: 'Action', icon: Zap },
  'mcp-server': { name: 'Connector', icon: Plug },
  guideline: { name: 'Guideline', icon: BookOpen },
  condition: { name: 'Decision', icon: Split },
  escalation: { name: 'Escalation', icon: CircleArrowUp },
  'sub-workflow': { name: 'Sub-workflow', icon: Workflow },
  end: { name: 'End', icon: Flag },
};

/** The server may be newer than this page, and know a kind that it does not. */
export function stepKindOf(type: string): (typeof STEP_KINDS)[StepType] {
  return STEP_KINDS[type as StepType] ?? STEP_KINDS['sub-workflow'];
}
