import { Button } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { Link, useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Loaded } from '../../parts/Loaded.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { Page, Section } from '../../parts/Page.tsx';
import { Fields } from '../../parts/Values.tsx';
import { api, type Workflow } from '../../server/api.ts';
import { POLLED } from '../../server/cache.ts';
import { useMay } from '../../server/me.ts';
import { humanize } from '../../wording/names.ts';
import { StartDialog } from './StartDialog.tsx';
import { TriggersSection } from './TriggersSection.tsx';
import { VisibilitySection } from './VisibilitySection.tsx';

function WorkflowPage({ workflow }: { workflow: Workflow }): ReactNode {
  const { id, name, description, problem, collectionName, segments, teams, version, file } = workflow;
  const mayEdit = useMay('edit-workflows');
  const [isStarting, starting] = useDisclosure();
  // Any other workflow is started from its record.
  const startsHere = collectionName === '' && workflow.triggers.manual && !problem;
  const facts = {
    runsOn: humanize(collectionName) || 'No record',
    ...(collectionName !== '' && { segments: segments?.map(humanize).join(', ') ?? 'Any record' }),
    teams: teams?.map(humanize).join(', ') ?? 'Every team',
    version,
    ...(file !== null && { file }),
  };

  return (
    <Page
      isNarrow
      title={name}
      parent={<Link to="/workflows">Workflows</Link>}
      description={description}
      actions={
        <>
          <Button
            variant="default"
            renderRoot={(props) => <Link to="/runs" search={{ workflowId: id }} {...props} />}
          >
            See its runs
          </Button>
          {mayEdit && (
            <Button
              variant={startsHere ? 'default' : undefined}
              renderRoot={(props) => <Link to="/workflows/editor/$id" params={{ id }} {...props} />}
            >
              Open in the editor
            </Button>
          )}
          {startsHere && <Button onClick={starting.open}>Start</Button>}
        </>
      }
    >
      {problem && <Notice tone="bad">This workflow cannot be started. {problem}</Notice>}
      <TriggersSection workflow={workflow} />
      <VisibilitySection workflow={workflow} />
      <Section title="About">
        <div className="card">
          <Fields values={facts} />
        </div>
      </Section>
      {isStarting && <StartDialog workflow={workflow} onClose={starting.close} />}
    </Page>
  );
}

export function WorkflowScreen(): ReactNode {
  const { id } = useParams({ strict: false });
  const query = useQuery({
    queryKey: ['workflow', id],
    queryFn: () => api.getWorkflow({ id }),
    ...POLLED,
  });

  return (
    <Loaded isPage query={query}>
      {(workflow) => <WorkflowPage workflow={workflow} />}
    </Loaded>
  );
}
