import { Stack } from '@mantine/core';
import { Link, useParams } from '@tanstack/react-router';
import { lazy, type ReactNode, Suspense } from 'react';
import { Loaded, Loading } from '../../parts/Loaded.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { Owner } from '../../parts/owner.ts';
import { Page, Section } from '../../parts/Page.tsx';
import type { Run } from '../../server/api.ts';
import { Assignment } from '../task/Assignment.tsx';
import { RunStanding } from '../task/RunStanding.tsx';
import { AbortButton } from './AbortButton.tsx';
import { EvidenceButton } from './EvidenceButton.tsx';
import { Interventions } from './Interventions.tsx';
import { MoveButton } from './MoveButton.tsx';
import { useRun } from './open-run.ts';
import { RunOrigin, RunSubject } from './RunSubject.tsx';
import { DueTag, isActive, runTitleOf, StatusTag } from './run-facts.tsx';
import { Timeline } from './Timeline.tsx';
import { UndoButton, UndoLink } from './UndoButton.tsx';

const RunDiagram = lazy(async () => ({ default: (await import('./RunDiagram.tsx')).RunDiagram }));

function RunPage({ run }: { run: Run }): ReactNode {
  const mayAbort =
    isActive(run) && !run.whyNotSteer && run.summary.status !== 'failed' && !(run.whyStranded && run.task);

  return (
    <Page
      title={runTitleOf(run)}
      parent={
        <>
          <Link to="/runs">Runs</Link> / Run {run.id}
        </>
      }
      tags={
        <>
          <StatusTag run={run} />
          <DueTag run={run} />
        </>
      }
      description={<RunOrigin run={run} />}
      actions={
        <>
          <Assignment run={run} />
          <EvidenceButton run={run} />
          {!isActive(run) && run.steps.some(({ performed }) => performed) && (
            <UndoButton target={{ runId: run.id }} />
          )}
          <MoveButton run={run} />
          {mayAbort && <AbortButton run={run} />}
        </>
      }
    >
      <div className="two-columns">
        <Stack gap="xl">
          {run.undos?.map((undo) => (
            <Notice key={undo.approvalRequestId} tone="warn">
              <UndoLink {...undo} />
            </Notice>
          ))}
          <RunStanding run={run} />
          <Section
            title="Timeline"
            aside={
              <Link to="/activity" search={{ runId: String(run.id) }} className="link">
                Activity
              </Link>
            }
          >
            <Timeline run={run} steps={run.steps} />
          </Section>
          <Interventions run={run} />
        </Stack>
        <Stack gap="xl">
          <Suspense fallback={<Loading />}>
            <RunDiagram run={run} />
          </Suspense>
          <RunSubject run={run} />
        </Stack>
      </div>
    </Page>
  );
}

export function RunScreen(): ReactNode {
  const { id } = useParams({ strict: false });

  return (
    <Loaded isPage query={useRun(id)}>
      {(run) => (
        <Owner value={{ kind: 'runs', id: run.id, rowLabels: run.rowLabels }}>
          <RunPage run={run} />
        </Owner>
      )}
    </Loaded>
  );
}
