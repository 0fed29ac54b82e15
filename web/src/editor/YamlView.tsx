import { Button, Stack } from '@mantine/core';
import { type ReactNode, useMemo, useState } from 'react';
import { workflowToYaml } from '../../../src/definition/yaml.ts';
import { Notice } from '../parts/Notice.tsx';
import { leftBehind } from './model/rename.ts';
import type { Session } from './session.ts';

/** Typed text does not say whether a name was changed or replaced, so references follow only when asked to. */
function RenameOffer({ session: { workflow, change, hasUnreadYaml } }: { session: Session }): ReactNode {
  const [basis, setBasis] = useState(workflow);
  const { renames, mended } = useMemo(() => leftBehind(basis, workflow), [basis, workflow]);
  if (renames.length === 0 && basis !== workflow) setBasis(workflow);
  if (renames.length === 0) return null;

  return (
    <Stack gap={6} p="xs">
      <Notice tone="warn">
        {renames.map(({ from, to }) => `“${from}” seems to be “${to}” now, but is still used.`).join('\n')}
      </Notice>
      <Button variant="default" w="fit-content" disabled={hasUnreadYaml} onClick={() => change(mended)}>
        Rename it everywhere
      </Button>
    </Stack>
  );
}

export function YamlView({ session }: { session: Session }): ReactNode {
  const { yaml, workflow } = session;

  return (
    <div className="editor-yaml">
      <textarea
        className="editor-code"
        aria-label="The workflow as YAML"
        spellCheck={false}
        readOnly={session.isReadOnly}
        value={yaml?.text ?? workflowToYaml(workflow)}
        onChange={({ target }) => session.typeYaml(target.value)}
      />
      <RenameOffer session={session} />
      {session.hasUnreadYaml && (
        <Stack gap={6} p="xs">
          <Notice tone="bad">
            {['This text applies once it is mended.', ...(yaml?.problems.slice(0, 4) ?? [])].join('\n')}
          </Notice>
          <Button variant="default" w="fit-content" onClick={session.discardYaml}>
            Go back to the last valid text
          </Button>
        </Stack>
      )}
    </div>
  );
}
