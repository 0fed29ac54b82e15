import { Text, Textarea } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useIsMutating, useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import type { Values } from '../../../../src/definition/value.ts';
import { Dialog } from '../../parts/Dialog.tsx';
import { UPLOAD } from '../../parts/FileField.tsx';
import { FormFields } from '../../parts/FormFields.tsx';
import { Loading } from '../../parts/Loaded.tsx';
import { Notice, Refusal } from '../../parts/Notice.tsx';
import { api } from '../../server/api.ts';
import { useChange } from '../../server/changes.ts';
import { counted, humanize } from '../../wording/names.ts';
import type { Action } from './collections.ts';

interface Props {
  collectionName: string;
  action: Action;
  recordIds: string[] | null;
  onClose(): void;
}

export function ActionDialog({ collectionName, action, recordIds, onClose }: Props): ReactNode {
  const call = { collectionName, actionName: action.name, recordIds };
  const title = humanize(action.name);
  const [values, setValues] = useState<Values>({});
  const [reasoning, setReasoning] = useState('');
  const [settled] = useDebouncedValue(values, 400);
  const isUploading = useIsMutating({ mutationKey: UPLOAD }) > 0;

  // Which fields there are can depend on the values so far.
  const { data, error, isPending } = useQuery({
    queryKey: ['action-form', call, settled],
    queryFn: () => api.getActionForm({ ...call, values: settled }),
    placeholderData: keepPreviousData,
    staleTime: 'static',
    gcTime: 0,
  });
  const fields = data?.fields ?? [];
  const form = Object.fromEntries(
    fields.map((field) => [field.name, { ...field, required: field.isRequired, enum: field.enumValues }]),
  );
  const shownValues = Object.fromEntries(Object.entries(values).filter(([name]) => name in form));
  const execute = useChange(() =>
    api.executeAction({ ...call, values: shownValues, reasoning: reasoning.trim() || undefined }),
  );

  if (execute.data) {
    const { approvalRequestId: approval, message } = execute.data;

    return (
      <Dialog title={title} onClose={onClose}>
        <Notice tone={approval ? 'accent' : 'good'}>
          {approval ? 'The action has not run yet. It waits for approval.' : message}
        </Notice>
        {approval && (
          <Text size="sm">
            <Link to="/inbox" search={{ approval }} className="link">
              See the request
            </Link>
          </Text>
        )}
      </Dialog>
    );
  }

  const submit = {
    label: data?.needsApproval ? 'Ask for approval' : 'Run',
    isDisabled: !data || isUploading,
    onSubmit: execute.mutate,
  };

  return (
    <Dialog title={title} onClose={onClose} progress={execute} submit={submit}>
      <Text size="sm" c="dimmed">
        {action.description}{' '}
        {recordIds && recordIds.length > 1 && `It runs on ${counted(recordIds.length, 'record')}.`}
      </Text>
      {isPending && <Loading />}
      <FormFields form={form} values={values} onChange={setValues} />
      {data?.needsApproval && (
        <Textarea
          label="Reason"
          description="Shown to the person who approves it."
          autosize
          maxLength={2000}
          value={reasoning}
          onChange={({ target }) => setReasoning(target.value)}
        />
      )}
      <Refusal error={error} />
    </Dialog>
  );
}
