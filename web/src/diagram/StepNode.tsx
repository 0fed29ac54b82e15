import { Handle, type Node, type NodeProps, Position } from '@xyflow/react';
import type { ReactNode } from 'react';
import { modeOf, titleOf } from '../../../src/definition/graph.ts';
import type { Size } from '../../../src/definition/layout.ts';
import type { Step } from '../../../src/definition/workflow.ts';
import type { Tone } from '../parts/Tag.tsx';
import { stepKindOf } from '../wording/step-kinds.ts';

export const STEP_SIZE: Size = { width: 216, height: 50 };

export type StepNodeType = Node<{ step: Step; tone: Tone | undefined; caption?: string }, 'step'>;

export function StepNode({ data: { step, tone, caption } }: NodeProps<StepNodeType>): ReactNode {
  const { name, icon: Icon } = stepKindOf(step.type);
  const needsPerson = step.type !== 'end' && modeOf(step) !== 'auto';

  return (
    <div
      className="step-node"
      data-tone={tone ?? 'plain'}
      data-visited={tone !== undefined}
      title={titleOf(step)}
    >
      <Handle type="target" position={Position.Top} />
      <span className="step-mark">
        <Icon size={13} />
      </span>
      <div>
        <b>{titleOf(step)}</b>
        <small>{caption ?? (needsPerson ? `${name}, by a person` : name)}</small>
      </div>
      <Handle type="source" position={Position.Bottom} />
    </div>
  );
}
