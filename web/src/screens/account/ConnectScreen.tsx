import { Button, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Page, Section } from '../../parts/Page.tsx';
import { Snippet } from '../../parts/Snippet.tsx';
import { useMe } from '../../server/me.ts';
import { settingsFor, settingsWithToken } from './assistant-settings.ts';
import { NewTokenDialog } from './NewTokenDialog.tsx';

export function ConnectScreen(): ReactNode {
  const me = useMe();
  const { serverUrl } = me;
  const [isCreating, { open, close }] = useDisclosure();
  const url = `${serverUrl}/mcp`;
  const overStdio = {
    command: 'node',
    args: ['FOLDER/node_modules/countersign/dist/cli/main.js', 'mcp', '--url', serverUrl],
    env: { COUNTERSIGN_TOKEN: 'YOUR_TOKEN' },
  };

  return (
    <Page
      isNarrow
      title="Connect an assistant"
      description="An assistant acts as you. It can do no more than your role allows, and each of its calls is in the activity log."
    >
      <Section title="Any assistant">
        <Text size="sm" c="dimmed">
          Add this address as a custom connector or MCP server. The assistant sends you here to sign in and
          agree.
        </Text>
        <Snippet label="MCP address" text={url} />
      </Section>
      <Section title="Claude Code">
        <Snippet label="Claude Code command" text={`claude mcp add --transport http countersign ${url}`} />
      </Section>
      <Section
        title="With a token"
        aside={
          <Button variant="default" onClick={open}>
            New token
          </Button>
        }
      >
        <Text size="sm" c="dimmed">
          For an assistant that cannot sign in, put a token in its MCP settings.
        </Text>
        <Snippet label="settings with a token" text={settingsWithToken(serverUrl, 'YOUR_TOKEN')} />
        <Text size="sm" c="dimmed">
          If it can only start a local program, install Countersign beside it and use this, with the full path
          of that folder for FOLDER.
        </Text>
        <Snippet label="settings for a local program" text={settingsFor(overStdio)} />
      </Section>
      {isCreating && <NewTokenDialog owner={me} onClose={close} />}
    </Page>
  );
}
