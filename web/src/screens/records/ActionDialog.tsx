import { Button, Text, Textarea } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { Dialog } from '../../parts/Dialog.tsx';
import { useLacksFile } from '../../parts/FileField.tsx';
import { FormFields } from '../../parts/FormFields.tsx';
import { Loading } from '../../parts/Loaded.tsx';
import { Notice, Refusal } from '../../parts/Notice.tsx';
import { api } from '../../server/api.ts';
import { useChange, useOnce } from '../../server/changes.ts';
import { inFormsWords } from '../../wording/form-errors.ts';
import { counted, humanize } from '../../wording/names.ts';
import { useActionForm } from './action-form.ts';
import type { Action } from './collections.ts';

export interface ChosenAction {
  collectionName: string;
  action: Action;
  recordIds: string[] | null;
}

export function ActionDialog({
  collectionName,
  action,
  recordIds,
  onClose,
}: ChosenAction & { onClose(): void }): ReactNode {
  const call = { collectionName, actionName: action.name, recordIds };
  const title = humanize(action.name);
  const { form, values, setValues, isCurrent, isLoaded, needsApproval, error, refetch } = useActionForm(call);
  const [reasoning, setReasoning] = useState('');
  const lacksFile = useLacksFile();
  const once = useOnce();
  const execute = useChange(() =>
    once({ ...call, values }, (keyed) =>
      api.executeAction({ ...keyed, reasoning: reasoning.trim() || undefined }),
    ),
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
    label: needsApproval ? 'Ask for approval' : 'Run',
    isDisabled: !isCurrent || lacksFile,
    onSubmit: execute.mutate,
  };

  return (
    <Dialog
      title={title}
      onClose={onClose}
      progress={{ ...execute, error: inFormsWords(execute.error, form) }}
      submit={submit}
    >
      <Text size="sm" c="dimmed">
        {action.description}{' '}
        {recordIds && recordIds.length > 1 && `It runs on ${counted(recordIds.length, 'record')}.`}
      </Text>
      {!isLoaded && !error && <Loading />}
      <FormFields form={form} values={values} onChange={setValues} />
      {needsApproval && (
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
      {error && (
        <Button variant="default" w="fit-content" onClick={() => refetch()}>
          Try again
        </Button>
      )}
    </Dialog>
  );
}
