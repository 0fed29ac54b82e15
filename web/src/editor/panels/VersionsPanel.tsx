import { Button, Group, Stack, Text } from '@mantine/core';
import { History } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { hasCode } from '../../../../src/errors.ts';
import { Dialog } from '../../parts/Dialog.tsx';
import { Empty } from '../../parts/Empty.tsx';
import { Loaded, LoadedList } from '../../parts/Loaded.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { Tag } from '../../parts/Tag.tsx';
import { Time } from '../../parts/Time.tsx';
import { api } from '../../server/api.ts';
import { announce, useChange } from '../../server/changes.ts';
import { usePages } from '../../server/pages.ts';
import { ConflictDialog } from '../ConflictDialog.tsx';
import { useVersion } from '../queries.ts';
import type { Session } from '../session.ts';
import { Differences } from './Differences.tsx';

function VersionDialog({
  session,
  version,
  onClose,
}: {
  session: Session;
  version: number;
  onClose(): void;
}): ReactNode {
  const { id, revision } = session.stored;
  const isDraftLost = !session.isReadOnly && (session.stored.hasUnpublishedChanges || session.isUnsaved);
  const label = isDraftLost ? `Replace the draft with version ${version}` : `Restore version ${version}`;
  const old = useVersion(id, version);
  const [isOutdated, setOutdated] = useState(false);
  const restore = useChange(() => api.restoreWorkflowVersion({ id, revision, version }), {
    onSuccess(draft) {
      session.adopt(draft);
      announce(`The draft is now as version ${version} was. Publish it to use it.`);
      onClose();
    },
    onError(error) {
      if (!hasCode(error, 'conflict') || !old.data) return;

      session.change(old.data);
      setOutdated(true);
    },
  });
  if (isOutdated) return <ConflictDialog session={session} onClose={onClose} />;

  return (
    <Dialog
      title={`Changes since version ${version}`}
      onClose={onClose}
      isWide
      progress={restore}
      submit={session.isReadOnly ? undefined : { label, isDangerous: isDraftLost, onSubmit: restore.mutate }}
    >
      {isDraftLost && (
        <Notice tone="warn">
          The draft has changes that were never published, and restoring replaces it. Undo brings them back
          only until you leave this page.
        </Notice>
      )}
      <Loaded query={old}>{(before) => <Differences before={before} after={session.workflow} />}</Loaded>
    </Dialog>
  );
}

export function VersionsPanel({ session }: { session: Session }): ReactNode {
  const { id } = session.stored;
  const [opened, setOpened] = useState<number>();
  const versions = usePages(['workflow-versions', id], (cursor) => api.listWorkflowVersions({ id, cursor }));
  const empty = (
    <Empty icon={History} title="Not published yet">
      Each time you publish, a version is kept here.
    </Empty>
  );

  return (
    <Stack gap="md">
      <LoadedList query={versions} empty={empty}>
        {(items) =>
          items.map(({ version, publishedBy, createdAt }, index) => (
            <Group key={version} justify="space-between" wrap="nowrap">
              <div>
                <Text size="sm" fw={500}>
                  Version {version} {index === 0 && <Tag tone="good">In use</Tag>}
                </Text>
                <Text size="xs" c="dimmed">
                  {publishedBy ?? 'From its file'}, <Time at={createdAt} />
                </Text>
              </div>
              <Button
                variant="default"
                flex="none"
                aria-label={`Compare version ${version}`}
                onClick={() => setOpened(version)}
              >
                Compare
              </Button>
            </Group>
          ))
        }
      </LoadedList>
      {opened && <VersionDialog session={session} version={opened} onClose={() => setOpened(undefined)} />}
    </Stack>
  );
}
