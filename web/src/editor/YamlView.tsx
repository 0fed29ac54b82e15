import { Button, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { workflowToYaml } from '../../../src/definition/yaml.ts';
import { Notice } from '../parts/Notice.tsx';
import type { Session } from './session.ts';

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
