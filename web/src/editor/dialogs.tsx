import { Text, TextInput } from '@mantine/core';
import { useNavigate } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { namesOf } from '../../../src/definition/checks/context.ts';
import { hasCode } from '../../../src/errors.ts';
import { Dialog } from '../parts/Dialog.tsx';
import { Loaded } from '../parts/Loaded.tsx';
import { Notice } from '../parts/Notice.tsx';
import { api } from '../server/api.ts';
import { announce, useChange } from '../server/changes.ts';
import { useMay } from '../server/me.ts';
import type { Draft } from './editing.ts';
import { Choice } from './forms/inputs.tsx';
import { Differences } from './panels/Differences.tsx';
import { Impact, useImpact } from './panels/Impact.tsx';
import { useEditorContext, useVersion } from './queries.ts';
import type { Session } from './session.ts';

interface Props {
  session: Session;
  onClose(): void;
}

export function NewWorkflowDialog({ original, onClose }: { original?: Draft; onClose(): void }): ReactNode {
  const navigate = useNavigate();
  const collections = namesOf(useEditorContext().data?.collections ?? []);
  const [name, setName] = useState(original ? `${original.name} (copy)` : '');
  const [collection, setCollection] = useState(original?.collectionName ?? '');
  const create = useChange(
    () =>
      original
        ? api.duplicateWorkflow({ id: original.id, name: name.trim() })
        : api.createWorkflow({ name: name.trim(), collection }),
    { onSuccess: ({ id }) => navigate({ to: '/workflows/editor/$id', params: { id } }) },
  );

  return (
    <Dialog
      title={original ? `Duplicate ${original.name}` : 'New workflow'}
      onClose={onClose}
      progress={create}
      submit={{
        label: original ? 'Duplicate' : 'Create',
        isDisabled: name.trim() === '',
        onSubmit: create.mutate,
      }}
    >
      <TextInput
        label="Name"
        data-autofocus
        maxLength={200}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      {!original && (
        <Choice
          label="Runs on"
          none="No record"
          value={collection}
          options={collections}
          onChange={setCollection}
        />
      )}
    </Dialog>
  );
}

export function PublishDialog({ session, onClose, onConflict }: Props & { onConflict(): void }): ReactNode {
  const { id, version, isAutomated, publishAskedBy } = session.stored;
  const needsSecond = useEditorContext().data?.needsSecondManager;
  const impact = useImpact(id, session.workflow, version !== null);
  const published = useVersion(id, version);
  const isBarred = !useMay('manage-workflows') && isAutomated && !needsSecond;
  const publish = useChange(session.publish, {
    onSuccess(draft) {
      announce(
        draft.publishAskedBy
          ? 'Not published yet: it waits for a second manager of workflows.'
          : `Version ${draft.version} is published.`,
      );
      onClose();
    },
    onError: (error) => hasCode(error, 'conflict') && onConflict(),
  });

  return (
    <Dialog
      title={`Publish ${session.workflow.name}`}
      onClose={onClose}
      isWide={version !== null}
      progress={publish}
      submit={{ label: 'Publish', isDisabled: isBarred || impact.isLoading, onSubmit: publish.mutate }}
    >
      {version !== null && <Impact query={impact} />}
      {needsSecond && (
        <Notice>
          {publishAskedBy && `${publishAskedBy} has asked for this. `}It is published by a manager of
          workflows who has not worked on this draft. Anybody else only asks for that.
        </Notice>
      )}
      <Text size="sm" c="dimmed">
        {version === null
          ? `People can then start it from ${session.workflow.collection ? 'a record' : 'its page'}. Assistants and webhooks cannot, until their triggers are switched on.`
          : 'New runs use this version. Runs in flight keep the one that they started with.'}
      </Text>
      {isBarred && (
        <Notice tone="warn">
          An automated trigger is on, so publishing needs the level process owner, developer or admin. Save
          the draft for one of them.
        </Notice>
      )}
      {version !== null && (
        <Loaded query={published}>{(old) => <Differences before={old} after={session.workflow} />}</Loaded>
      )}
    </Dialog>
  );
}
