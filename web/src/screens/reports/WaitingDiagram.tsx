import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { WorkflowDiagram } from '../../diagram/WorkflowDiagram.tsx';
import { Section } from '../../parts/Page.tsx';
import type { Tone } from '../../parts/Tag.tsx';
import { api } from '../../server/api.ts';
import { type WorkflowFigures, waitInWords } from './figures.ts';

function toneOf(shareOfLongest: number): Tone {
  if (shareOfLongest > 2 / 3) return 'bad';

  return shareOfLongest > 1 / 3 ? 'warn' : 'good';
}

/** Left out for somebody who sees the workflow's runs, but is not offered the workflow itself. */
export function WaitingDiagram({
  figures: { workflowId: id, name, steps },
}: {
  figures: WorkflowFigures;
}): ReactNode {
  const { data } = useQuery({ queryKey: ['diagram', id], queryFn: () => api.getWorkflowDiagram({ id }) });
  if (!data) return null;

  const waits = steps.flatMap(({ stepId, waitSeconds: { p50 } }) => (p50 === null ? [] : { stepId, p50 }));
  const longest = Math.max(1, ...waits.map(({ p50 }) => p50));

  return (
    <Section title={`Where ${name} waits`}>
      <WorkflowDiagram
        workflow={data.definition}
        tones={new Map(waits.map(({ stepId, p50 }) => [stepId, toneOf(p50 / longest)]))}
        captions={new Map(waits.map(({ stepId, p50 }) => [stepId, `Waits ${waitInWords(p50)}`]))}
        isTaken={() => false}
      />
      <Text size="sm" c="dimmed">
        Each step's median wait for an answer: red for the longest, and green for up to a third of that.
      </Text>
    </Section>
  );
}
