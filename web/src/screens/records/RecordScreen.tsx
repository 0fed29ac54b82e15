import { Button, Menu, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Link, useParams } from '@tanstack/react-router';
import { ChevronDown, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { idFromPath } from '../../../../src/definition/record-path.ts';
import type { Output } from '../../../../src/doors/client/index.ts';
import { hasCode } from '../../../../src/errors.ts';
import { Empty } from '../../parts/Empty.tsx';
import { Loaded, LoadedList } from '../../parts/Loaded.tsx';
import { Notes } from '../../parts/Notes.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { Page, Section } from '../../parts/Page.tsx';
import { Fields } from '../../parts/Values.tsx';
import { api, type Workflow } from '../../server/api.ts';
import { LIVE } from '../../server/cache.ts';
import { readAll, usePages } from '../../server/pages.ts';
import { humanize, recordName } from '../../wording/names.ts';
import { RunTable } from '../runs/RunTable.tsx';
import { StartDialog } from '../workflows/StartDialog.tsx';
import { ActionHost, ActionsMenu } from './ActionsMenu.tsx';
import { useCollection, useRecord, useRereadAfter } from './collections.ts';
import { OpenTasks } from './OpenTasks.tsx';
import { RelatedLists } from './Related.tsx';

interface Subject {
  collectionName: string;
  recordId: string;
}

function StartMenu(subject: Subject): ReactNode {
  const [chosen, setChosen] = useState<Workflow>();
  const workflows = useQuery({
    queryKey: ['startable', subject],
    queryFn: () => readAll((cursor) => api.browseWorkflows({ ...subject, cursor })),
  });

  return (
    <>
      <Menu position="bottom-end" shadow="md">
        <Menu.Target>
          <Button rightSection={<ChevronDown size={14} />}>Start workflow</Button>
        </Menu.Target>
        <Menu.Dropdown>
          <LoadedList
            query={workflows}
            empty={<Menu.Item disabled>No workflow applies to this record</Menu.Item>}
          >
            {(all) =>
              all.map((workflow) => (
                <Menu.Item key={workflow.id} onClick={() => setChosen(workflow)}>
                  {workflow.name}
                </Menu.Item>
              ))
            }
          </LoadedList>
        </Menu.Dropdown>
      </Menu>
      {chosen && (
        <StartDialog workflow={chosen} recordId={subject.recordId} onClose={() => setChosen(undefined)} />
      )}
    </>
  );
}

interface PageProps {
  collectionName: string;
  record: Output<'getRecord'>;
}

function CollectionLink({ name }: { name: string }): ReactNode {
  return (
    <Link to="/records/$collection" params={{ collection: name }}>
      {humanize(name)}
    </Link>
  );
}

function BlankKeyPage({ collectionName, record }: PageProps): ReactNode {
  return (
    <Page
      title={recordName(collectionName, '', record.label)}
      parent={<CollectionLink name={collectionName} />}
    >
      <Notice tone="warn">This record's key is blank, so it takes no workflows, actions or notes.</Notice>
      <div className="card">
        <Fields values={record.values} collection={collectionName} />
      </div>
    </Page>
  );
}

function RecordPage({ collectionName, record }: PageProps): ReactNode {
  const subject = { collectionName, recordId: record.id };
  const { actions = [] } = useCollection(collectionName).data ?? {};
  const runs = usePages([LIVE, 'runs', subject], (cursor) => api.listRuns({ ...subject, cursor, limit: 10 }));
  useRereadAfter(
    runs.data &&
      String(
        runs.data
          .map(({ updatedAt }) => updatedAt)
          .sort()
          .at(-1),
      ),
  );

  return (
    <Page
      title={recordName(collectionName, record.id, record.label)}
      parent={<CollectionLink name={collectionName} />}
      actions={
        <>
          <ActionsMenu
            collectionName={collectionName}
            actions={actions.filter(({ type }) => type !== 'global')}
            recordIds={[record.id]}
          />
          <StartMenu {...subject} />
        </>
      }
    >
      <div className="card">
        <Fields values={record.values} collection={collectionName} />
      </div>
      <OpenTasks {...subject} />
      <Notes topic={subject} />
      <Section
        title="Runs"
        aside={
          <Link to="/activity" search={subject} className="link">
            Activity
          </Link>
        }
      >
        <LoadedList
          query={runs}
          empty={
            <Text size="sm" c="dimmed">
              This record has no runs that you can see.
            </Text>
          }
        >
          {(items) => <RunTable runs={items} without={['Record']} />}
        </LoadedList>
      </Section>
      <RelatedLists collectionName={collectionName} parentRecordId={record.id} />
    </Page>
  );
}

/** Runs, notices and the log go on linking to a record after it is deleted. */
function Gone(subject: Subject): ReactNode {
  const history = (
    <Link to="/activity" search={{ ...subject }} className="link">
      See its activity
    </Link>
  );

  return (
    <Empty isPage icon={SearchX} title="Not found" action={history}>
      {recordName(subject.collectionName, subject.recordId)} has been deleted, never existed, or is not for
      your role to read.
    </Empty>
  );
}

export function RecordScreen(): ReactNode {
  const { collection: collectionName, id } = useParams({ strict: false });
  const recordId = idFromPath(id);
  const query = useRecord(collectionName, recordId);
  const Shown = recordId === '' ? BlankKeyPage : RecordPage;

  return (
    <ActionHost>
      {hasCode(query.error, 'not_found') ? (
        <Gone collectionName={collectionName} recordId={recordId} />
      ) : (
        <Loaded isPage query={query}>
          {(record) => <Shown collectionName={collectionName} record={record} />}
        </Loaded>
      )}
    </ActionHost>
  );
}
