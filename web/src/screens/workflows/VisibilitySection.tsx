import type { ReactNode } from 'react';
import { Notice } from '../../parts/Notice.tsx';
import { Section } from '../../parts/Page.tsx';
import { api, type Workflow } from '../../server/api.ts';
import { announceFailure, useChange } from '../../server/changes.ts';
import { useMay } from '../../server/me.ts';
import { SettingRow } from './SettingRow.tsx';

export function VisibilitySection({
  workflow: { id, visible, triggers },
}: {
  workflow: Workflow;
}): ReactNode {
  const mayEdit = useMay('edit-workflows');
  const change = useChange((isOn: boolean) => api.setWorkflowVisibility({ id, visible: isOn }), {
    onError: announceFailure,
  });
  const isOn = change.isPending ? change.variables : visible;

  return (
    <Section title="Visibility">
      <div className="card settings">
        <SettingRow
          name="Show in the web app"
          description="A hidden workflow is not offered on records."
          isOn={isOn}
          locks={mayEdit ? [] : ['Needs the level editor, process owner, developer or admin.']}
          onChange={(wanted) => change.isPending || change.mutate(wanted)}
        >
          {!isOn && triggers.mcp && (
            <Notice tone="warn">
              Assistants can still start this workflow. Switch its MCP trigger off to stop that.
            </Notice>
          )}
        </SettingRow>
      </div>
    </Section>
  );
}
