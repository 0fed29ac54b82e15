import { createSignInLink } from '../../access/links.ts';
import { createClient } from '../../doors/client/index.ts';
import { stopRequested } from '../command.ts';
import { connectAssistant } from './assistant.ts';
import { type Company, openSampleCompany } from './company.ts';
import { heading, leaveRunsWaiting, tellStory } from './story.ts';
import { leaveVoidWaiting } from './two-approvers.ts';

async function printInvitations(
  { core, adminId, tokens }: Company,
  webhookUrl: string | undefined,
): Promise<void> {
  const url = `${core.url()}/mcp`;
  const headers = { Authorization: `Bearer ${tokens.assistant}` };

  heading('Connect your own assistant');
  console.log(
    `  Claude Code\n    claude mcp add --transport http countersign ${url} --header "Authorization: ${headers.Authorization}"`,
  );
  console.log(
    `  Cursor, in .cursor/mcp.json\n    ${JSON.stringify({ mcpServers: { countersign: { url, headers } } })}`,
  );
  console.log(
    `  VS Code, in .vscode/mcp.json\n    ${JSON.stringify({ servers: { countersign: { type: 'http', url, headers } } })}`,
  );

  heading('Call the webhook');
  console.log(
    `  curl ${webhookUrl} -H "Authorization: Bearer ${tokens.webhook}" -H "Content-Type: application/json" -d '{"record_id": "2"}'`,
  );

  heading('Open the inbox, where runs are waiting (this link signs you in)');
  console.log(`  ${await createSignInLink(core, adminId)}`);
}

export async function runDemo({ port, exit }: { port: number; exit?: boolean }): Promise<void> {
  const stopping = stopRequested();
  const company = await openSampleCompany(port);

  try {
    const url = company.core.url();
    console.log(
      `Countersign is serving a sample payments company at ${url}. Its data is generated sample data.`,
    );

    const person = createClient({ url, token: company.tokens.admin });
    const manager = {
      email: 'manager@example.com',
      client: createClient({ url, token: company.tokens.manager }),
    };
    const assistant = await connectAssistant(url, company.tokens.assistant);
    const idOf = await tellStory(assistant, person, manager);
    await leaveRunsWaiting(assistant, idOf);
    await leaveVoidWaiting(assistant, manager, idOf('Void invoice'));
    await assistant.close();

    await printInvitations(company, (await person.getWorkflow({ id: idOf('Refresh risk tier') })).webhookUrl);
    console.log(
      exit
        ? '\nThe demo has stopped. Run it without --exit to use the addresses above.'
        : '\nCtrl+C stops the demo and removes its data.',
    );
    if (!exit) await stopping;
  } finally {
    await company.stop();
  }
}
