import { Group, Stack, Text, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { MessageSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { mapFields } from '../../../../src/definition/fields.ts';
import { AllRows } from '../../parts/AllRows.tsx';
import { ChangedRows } from '../../parts/ChangedRows.tsx';
import { FileViews } from '../../parts/Files.tsx';
import { Loaded } from '../../parts/Loaded.tsx';
import { RecordLink } from '../../parts/links.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { Owner } from '../../parts/owner.ts';
import { Section } from '../../parts/Page.tsx';
import { Time } from '../../parts/Time.tsx';
import { Fields } from '../../parts/Values.tsx';
import { api } from '../../server/api.ts';
import { LIVE } from '../../server/cache.ts';
import { humanize } from '../../wording/names.ts';
import { sizeInWords } from '../../wording/numbers.ts';
import { useRecord } from '../records/collections.ts';
import { ApprovalDecision } from './ApprovalDecision.tsx';
import { type Approval, readApproval } from './items.ts';
import { outcomeOfRequest } from './outcomes.ts';
import { UndoTerms } from './UndoTerms.tsx';

function Standing({ approval }: { approval: Approval }): ReactNode {
  const { status, requestedBy, decidedBy, comment } = approval;
  if (status === 'pending') return <ApprovalDecision approval={approval} />;

  const refused = decidedBy?.id === requestedBy?.id ? 'Withdrawn' : 'Rejected';
  const [tone, outcome] = outcomeOfRequest(approval);

  return (
    <>
      <Notice tone={tone}>
        {status === 'rejected' ? refused : 'Approved'} by {decidedBy?.email}. {outcome}
      </Notice>
      {comment && <Notice icon={MessageSquare}>{comment}</Notice>}
    </>
  );
}

function Call({ approval }: { approval: Approval }): ReactNode {
  const { collectionName, recordIds, values, files } = approval;
  const shown = mapFields(values, (value, name) => {
    const file = files.find(({ field }) => field === name);

    return typeof value === 'string' && file ? `${file.name} (${sizeInWords(file.size)})` : value;
  });

  return (
    <>
      <Group gap="xs" fz="sm">
        On {recordIds.length === 0 && humanize(collectionName)}
        {recordIds.map((id) => (
          <RecordLink key={id} collection={collectionName} id={id} label={approval.recordLabel} />
        ))}
      </Group>
      {Object.keys(values).length > 0 && <Fields values={shown} />}
      <FileViews values={files} />
    </>
  );
}

/** Not read again at every change, since it tries the writes. */
function ForeseenRefusal({ id, revision }: Pick<Approval, 'id' | 'revision'>): ReactNode {
  const { data } = useQuery({
    queryKey: ['trial', id, revision],
    queryFn: () => api.tryApproval({ id }),
    gcTime: 0,
  });

  return (
    data?.refusal && (
      <Notice tone="warn">
        <b>The database would refuse this as things stand. </b>
        {data.refusal}
      </Notice>
    )
  );
}

export function RequestContent({ approval }: { approval: Approval }): ReactNode {
  const { id, revision, changes, changeSummary, reasoning, undo } = approval;

  return (
    <Owner value={{ kind: 'approvals', id, rowLabels: approval.rowLabels }}>
      {changes ? (
        <ChangedRows changes={changes} changeSummary={changeSummary} />
      ) : (
        <Call approval={approval} />
      )}
      <AllRows source={{ approvalId: id, revision }} summary={changeSummary} />
      {changes && approval.status === 'pending' && <ForeseenRefusal id={id} revision={revision} />}
      {undo && <UndoTerms terms={undo} />}
      {reasoning && (
        <Notice icon={MessageSquare}>
          <b>The reason given. </b>
          {reasoning}
        </Notice>
      )}
    </Owner>
  );
}

/** The record that a request is about, since an approver decides on its values. */
function Subject({ collectionName, recordId }: { collectionName: string; recordId: string }): ReactNode {
  const query = useRecord(collectionName, recordId);
  const link = query.data && (
    <RecordLink collection={collectionName} id={recordId} label={query.data.label} />
  );

  return (
    <Section title="Record" aside={link}>
      <Loaded query={query}>
        {({ values }) => (
          <div className="card">
            <Fields values={values} />
          </div>
        )}
      </Loaded>
    </Section>
  );
}

/** A proposal's one row may be yet to come, or gone by now. */
function isAboutOneRecord({ recordIds, changes = [] }: Approval): boolean {
  return (
    recordIds.length === 1 && changes.length <= 1 && changes.every(({ before, after }) => before && after)
  );
}

export function ApprovalDetail({ id, nextButton }: { id: number; nextButton: ReactNode }): ReactNode {
  const query = useQuery({
    queryKey: [LIVE, 'approval', id],
    queryFn: () => readApproval(id),
  });

  return (
    <Loaded query={query}>
      {(approval) => (
        <>
          <Stack gap={4}>
            <Group justify="space-between" gap="xs">
              <Title order={2} fz="xl" fw={600}>
                {approval.changes ? approval.title : `Approval: ${humanize(approval.actionName)}`}
              </Title>
              {nextButton}
            </Group>
            <Text size="sm" c="dimmed">
              Requested <Time at={approval.createdAt} /> by {approval.client && `${approval.client} for `}
              {approval.requestedBy?.email}
            </Text>
          </Stack>
          <Stack component="section" aria-label="Task" className="card task" p="lg">
            <RequestContent approval={approval} />
            <Standing approval={approval} />
          </Stack>
          {isAboutOneRecord(approval) &&
            approval.recordIds.map((recordId) => (
              <Subject key={recordId} collectionName={approval.collectionName} recordId={recordId} />
            ))}
        </>
      )}
    </Loaded>
  );
}
