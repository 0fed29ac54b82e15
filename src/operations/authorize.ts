import { type Actor, isAssistant, refusedIdentity } from '../access/actor.ts';
import { LEVELS_BY_POWER, may, mayHold } from '../access/levels.ts';
import type { Settings } from '../config/settings.ts';
import { CountersignError } from '../errors.ts';
import type { Access, Operation, ToolAccess } from './operation.ts';
import { TOOLS } from './registry.ts';
import { couldUse } from './usable-tools.ts';

export function isToolEnabled({ mcp }: Settings, tool: string): boolean {
  if (tool === 'requestActionFileUpload' && !mcp.fileUploads) return false;

  return tool === 'describeCollection' || (mcp.enabledTools?.includes(tool) ?? true);
}

export function missingScopes(actor: Pick<Actor, 'scopes'>, { scopes }: ToolAccess): string[] {
  return scopes.filter((scope) => !actor.scopes.includes(scope));
}

export function mayCall(
  settings: Settings,
  actor: Pick<Actor, 'scopes'>,
  { access }: Pick<Operation, 'access'>,
): boolean {
  return (
    typeof access === 'object' &&
    isToolEnabled(settings, access.tool) &&
    missingScopes(actor, access).length === 0
  );
}

export function allowedTools(settings: Settings, actor: Pick<Actor, 'scopes' | 'user'>): string[] {
  return TOOLS.filter((tool) => mayCall(settings, actor, tool))
    .map(({ access }) => access.tool)
    .filter((tool) => couldUse(settings, actor.user, tool));
}

/** The route and the credential decide the channel. No header has a say. */
export function onChannelOf(access: Access, actor: Actor): Actor {
  if (access === 'webhook' && actor.credential === 'api') return { ...actor, channel: 'webhook' };

  return typeof access === 'object' && access.isAlwaysMcp && actor.credential !== 'webhook'
    ? { ...actor, channel: 'mcp' }
    : actor;
}

export function authorize(settings: Settings, access: Exclude<Access, 'anyone'>, actor: Actor): void {
  if (access === 'webhook') {
    if (actor.channel !== 'webhook') throw refusedIdentity();

    return;
  }
  if (actor.credential === 'webhook')
    throw new CountersignError('forbidden', 'A webhook token works only on webhooks.');
  if (actor.credential === 'scim')
    throw new CountersignError('forbidden', 'A SCIM token works only on /scim/v2.');
  if (typeof access === 'object') {
    authorizeTool(settings, access, actor);

    return;
  }

  if (isAssistant(actor))
    throw new CountersignError('forbidden', "An assistant's token works only for the MCP tools.");
  if (access !== 'person' && !may(actor.user, access)) {
    throw new CountersignError(
      'forbidden',
      `This needs one of these levels: ${LEVELS_BY_POWER[access].join(', ')}.`,
    );
  }
}

function authorizeTool(settings: Settings, access: ToolAccess, actor: Actor): void {
  if (isAssistant(actor) && !isToolEnabled(settings, access.tool)) {
    throw new CountersignError('forbidden', `The tool ${access.tool} is switched off on this server.`);
  }

  // A level can be lowered after the token was made.
  if (!access.scopes.every((scope) => mayHold(actor.user, scope)))
    throw new CountersignError('forbidden', `The tool ${access.tool} needs a level that edits workflows.`);

  const missing = missingScopes(actor, access);
  if (missing.length > 0) {
    throw new CountersignError(
      'insufficient_scope',
      `This token lacks the scope ${missing.join(' and ')}, which ${access.tool} needs.`,
    );
  }
}
