import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { RecordLink } from '../../parts/links.tsx';
import { Notes } from '../../parts/Notes.tsx';
import { Section } from '../../parts/Page.tsx';
import { Time } from '../../parts/Time.tsx';
import { Fields, hasValues } from '../../parts/Values.tsx';
import type { Run } from '../../server/api.ts';
import { humanize } from '../../wording/names.ts';
import { RelatedLists } from '../records/Related.tsx';
import { hasRecord, starterOf } from './run-facts.tsx';

export function RunOrigin({ run }: { run: Run }): ReactNode {
  return (
    <>
      Started <Time at={run.createdAt} /> by {starterOf(run)}
      {run.runState === 'started' && run.inbox !== null && ` · in ${humanize(run.inbox)}`}
    </>
  );
}

/** What the run is about: its notes, what it was started with, and its record as it is now, with the related ones while it waits. */
export function RunSubject({ run }: { run: Run }): ReactNode {
  const link = <RecordLink collection={run.collectionId} id={run.selectedRecordId} label={run.recordLabel} />;

  return (
    <>
      <Notes topic={{ runId: run.id }} />
      {run.record && (
        <Notes
          isReadOnly
          title="Notes on the record"
          topic={{ collectionName: run.collectionId, recordId: run.selectedRecordId }}
        />
      )}
      {hasValues(run.inputs) && (
        <Section title="Started with">
          <div className="card">
            <Fields values={run.inputs} />
          </div>
        </Section>
      )}
      {hasRecord(run) && (
        <Section title="Record" aside={run.record && link}>
          <div className="card">
            {run.record ? (
              <Fields values={run.record} collection={run.collectionId} />
            ) : (
              <Text size="sm" c="dimmed">
                The record no longer exists, or your role cannot read it.
              </Text>
            )}
          </div>
        </Section>
      )}
      {run.record && run.runState === 'started' && (
        <RelatedLists isBrief collectionName={run.collectionId} parentRecordId={run.selectedRecordId} />
      )}
    </>
  );
}
