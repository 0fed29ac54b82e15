import { ActionIcon, Button, Group, Text, Title } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { Redo2, Undo2 } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { childOf } from '../../../src/definition/graph.ts';
import { hasCode } from '../../../src/errors.ts';
import { Tag } from '../parts/Tag.tsx';
import { announceFailure } from '../server/changes.ts';
import { ConflictDialog } from './ConflictDialog.tsx';
import { DraftTag } from './DraftTag.tsx';
import { NewWorkflowDialog, PublishDialog } from './dialogs.tsx';
import { EditorMenu } from './EditorMenu.tsx';
import { applyWhatIsTyped, type Session } from './session.ts';

export function Toolbar({ session, hasProblems }: { session: Session; hasProblems: boolean }): ReactNode {
  const { stored, workflow, isUnsaved, isReadOnly, hasUnreadYaml } = session;
  const [dialog, setDialog] = useState<'publish' | 'conflict' | 'duplicate'>();
  const close = (): void => setDialog(undefined);
  const save = useMutation({
    mutationFn: (send: Session['save']) => send(),
    onError: (error) => (hasCode(error, 'conflict') ? setDialog('conflict') : announceFailure(error)),
  });
  const maySave = isUnsaved && !hasUnreadYaml && !session.isSaving;
  // Publishing again is how a workflow takes up the newer versions of those that it runs.
  const runsOthers = workflow.steps.some((step) => childOf(step) !== undefined);
  const mayPublish =
    (isUnsaved || stored.hasUnpublishedChanges || runsOthers) && !hasProblems && !hasUnreadYaml;
  const saveButton = useRef<HTMLButtonElement>(null);

  /** The button knows the draft as it was last drawn. */
  function saveWithWhatIsTyped(): void {
    applyWhatIsTyped();
    saveButton.current?.click();
  }

  useHotkeys([['mod+S', saveWithWhatIsTyped]], []);

  return (
    <Group className="editor-bar" justify="space-between" gap="xs">
      <Group gap="xs" miw={0}>
        <Text size="sm" c="dimmed">
          <Link to="/workflows/editor">Editor</Link> /
        </Text>
        <Title order={1} fz="lg" fw={600} className="clipped">
          {workflow.name || stored.name}
        </Title>
        <span role="status">{isUnsaved ? <Tag tone="warn">Not saved</Tag> : <DraftTag {...stored} />}</span>
      </Group>
      <Group gap={6}>
        {!isReadOnly && (
          <ActionIcon.Group>
            <ActionIcon
              variant="default"
              size={32}
              aria-label="Undo"
              disabled={!session.canUndo}
              onClick={session.undo}
            >
              <Undo2 size={15} />
            </ActionIcon>
            <ActionIcon
              variant="default"
              size={32}
              aria-label="Redo"
              disabled={!session.canRedo}
              onClick={session.redo}
            >
              <Redo2 size={15} />
            </ActionIcon>
          </ActionIcon.Group>
        )}
        <EditorMenu session={session} onDuplicate={() => setDialog('duplicate')} />
        {stored.version !== null && !stored.isArchived && (
          <Button
            variant="default"
            renderRoot={(props) => <Link to="/workflows/$id" params={{ id: stored.id }} {...props} />}
          >
            Triggers
          </Button>
        )}
        {isReadOnly ? (
          <Button onClick={() => setDialog('duplicate')}>Duplicate</Button>
        ) : (
          <>
            <Button
              ref={saveButton}
              variant="default"
              disabled={!maySave}
              onClick={() => save.mutate(session.save)}
            >
              Save draft
            </Button>
            <Button disabled={!mayPublish || session.isSaving} onClick={() => setDialog('publish')}>
              Publish
            </Button>
          </>
        )}
      </Group>
      {dialog === 'publish' && (
        <PublishDialog session={session} onClose={close} onConflict={() => setDialog('conflict')} />
      )}
      {dialog === 'conflict' && <ConflictDialog session={session} onClose={close} />}
      {dialog === 'duplicate' && <NewWorkflowDialog original={stored} onClose={close} />}
    </Group>
  );
}
