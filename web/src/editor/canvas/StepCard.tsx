import { Handle, type Node, type NodeProps, Position } from '@xyflow/react';
import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { hasOneWayOut, modeOf, titleOf } from '../../../../src/definition/graph.ts';
import type { Step } from '../../../../src/definition/workflow.ts';
import { Tag, type Tone } from '../../parts/Tag.tsx';
import { stepKindOf } from '../../wording/step-kinds.ts';
import { GUARANTEES, type Guarantee } from '../model/guarantee.ts';

export type StepCardType = Node<
  { step: Step; isChosen: boolean; tone?: Tone; problem?: string; guarantee?: Guarantee },
  'step'
>;

function captionOf(step: Step, kindName: string): string {
  if (step.approval) return `${kindName}, once approved`;

  return step.type !== 'end' && modeOf(step) !== 'auto' ? `${kindName}, by a person` : kindName;
}

export function StepCard({ data, isConnectable }: NodeProps<StepCardType>): ReactNode {
  const { step, isChosen, problem, guarantee } = data;
  const { name, icon } = stepKindOf(step.type);
  const Icon = problem ? CircleAlert : icon;
  const tone = problem ? 'bad' : data.tone;

  return (
    <>
      <button
        type="button"
        className="step-node step-card"
        data-tone={tone ?? 'plain'}
        data-visited={tone !== undefined}
        aria-pressed={isChosen}
        title={problem ?? titleOf(step)}
      >
        <span className="step-mark">
          <Icon size={13} />
        </span>
        <span>
          <b>{titleOf(step)}</b>
          <small>{problem ?? captionOf(step, name)}</small>
        </span>
        {guarantee && <Tag tone={GUARANTEES[guarantee].tone}>{GUARANTEES[guarantee].name}</Tag>}
      </button>
      <Handle
        type="target"
        position={Position.Top}
        isConnectable={isConnectable}
        isConnectableStart={false}
      />
      <Handle type="source" position={Position.Bottom} isConnectable={isConnectable && hasOneWayOut(step)} />
    </>
  );
}
