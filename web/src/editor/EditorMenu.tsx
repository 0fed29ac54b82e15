import { ActionIcon, Menu } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Ellipsis } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import type { Workflow } from '../../../src/definition/workflow.ts';
import { workflowToYaml } from '../../../src/definition/yaml.ts';
import { Dialog } from '../parts/Dialog.tsx';
import { download } from '../parts/download.ts';
import { Refusal } from '../parts/Notice.tsx';
import { api } from '../server/api.ts';
import { announce, announceFailure, useChange } from '../server/changes.ts';
import { ArchiveDialog } from './ArchiveDialog.tsx';
import { poolsOf, readBpmn } from './files.ts';
import { ImportDialog, questionsOf } from './ImportDialog.tsx';
import { PoolDialog } from './PoolDialog.tsx';
import { useEditorContext } from './queries.ts';
import type { Session } from './session.ts';

export function EditorMenu({ session, onDuplicate }: { session: Session; onDuplicate(): void }): ReactNode {
  const { stored, workflow, isUnsaved } = session;
  const inboxes = useEditorContext().data?.inboxes ?? [];
  const picker = useRef<HTMLInputElement>(null);
  const [isArchiving, setArchiving] = useState(false);
  const [offered, setOffered] = useState<Workflow>();
  const importing = useMutation({
    mutationFn: ({ file, pool }: { file: File; pool?: string }) => readBpmn(file, workflow, pool),
    onSuccess(imported) {
      const { lanes, hasOtherSettings } = questionsOf({ workflow, imported, inboxes });
      if (lanes.length > 0 || hasOtherSettings) setOffered(imported);
      else take(imported);
    },
  });
  const opening = useMutation({
    mutationFn: poolsOf,
    onSuccess(pools, file) {
      if (pools.length <= 1) importing.mutate({ file });
    },
  });
  const refused = [opening, importing].find(({ error }) => error);
  const exporting = useMutation({
    mutationFn: () => api.convertToBpmn({ definition: workflow }),
    onSuccess: ({ xml }) => download(`${workflow.name}.bpmn`, xml),
    onError: announceFailure,
  });
  const bringBack = useChange(() => api.setWorkflowArchived({ id: stored.id, isArchived: false }), {
    onSuccess: session.reopen,
    onError: announceFailure,
  });

  function take(imported: Workflow): void {
    session.change(imported);
    setOffered(undefined);
    announce('The diagram has replaced the steps. Undo brings them back.');
  }

  return (
    <>
      <Menu position="bottom-end" shadow="md" withinPortal={false} withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <ActionIcon variant="default" size={32} aria-label="More">
            <Ellipsis size={15} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item disabled={session.isReadOnly} onClick={() => picker.current?.click()}>
            Import BPMN…
          </Menu.Item>
          <Menu.Item onClick={() => exporting.mutate()}>Export BPMN</Menu.Item>
          <Menu.Item onClick={() => download(`${workflow.name}.yaml`, workflowToYaml(workflow))}>
            Export YAML
          </Menu.Item>
          <Menu.Divider />
          <Menu.Item disabled={isUnsaved} onClick={onDuplicate}>
            Duplicate…
          </Menu.Item>
          <Menu.Item
            disabled={isUnsaved || stored.file !== null}
            onClick={() => (stored.isArchived ? bringBack.mutate() : setArchiving(true))}
          >
            {stored.isArchived ? 'Bring back' : 'Archive…'}
          </Menu.Item>
          {isUnsaved && <Menu.Label>Save the draft first.</Menu.Label>}
        </Menu.Dropdown>
      </Menu>
      <input
        ref={picker}
        hidden
        type="file"
        accept=".bpmn,.xml"
        onChange={({ target }) => {
          if (target.files?.[0]) opening.mutate(target.files[0]);
          target.value = '';
        }}
      />
      {isArchiving && <ArchiveDialog session={session} onClose={() => setArchiving(false)} />}
      {offered && (
        <ImportDialog
          workflow={workflow}
          imported={offered}
          inboxes={inboxes}
          onImport={take}
          onClose={() => setOffered(undefined)}
        />
      )}
      {opening.isSuccess && opening.data.length > 1 && (
        <PoolDialog
          pools={opening.data}
          onPick={(pool) => {
            importing.mutate({ file: opening.variables, pool });
            opening.reset();
          }}
          onClose={opening.reset}
        />
      )}
      {refused && (
        <Dialog title="The diagram was not imported" onClose={refused.reset}>
          <Refusal error={refused.error} />
        </Dialog>
      )}
    </>
  );
}
