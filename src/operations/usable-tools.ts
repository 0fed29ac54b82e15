import { own } from '../access/grants.ts';
import { may } from '../access/levels.ts';
import type { Role, Settings } from '../config/settings.ts';
import type { User } from '../store/users.ts';

type Grant = Role['collections' | 'actions'][string]['can'][number];

const WRITES: Grant[] = ['create', 'update', 'delete'];
const PROPOSALS: Grant[] = [...WRITES, 'propose'];
const UNDOS: Grant[] = [...PROPOSALS, 'create-in-workflow', 'update-in-workflow', 'delete-in-workflow'];

/** The tools that are of no use to a role without one of these grants, on any collection or action. */
const GRANTS_BY_TOOL: Record<string, Grant[]> = {
  list: ['read'],
  listRelated: ['read'],
  aggregate: ['read'],
  listRecordChanges: ['read'],
  create: ['create'],
  update: ['update'],
  delete: ['delete'],
  associate: ['create', 'update'],
  dissociate: ['update', 'delete'],
  proposeChange: PROPOSALS,
  proposeUndo: UNDOS,
  withdrawApproval: [...UNDOS, 'trigger'],
  getActionForm: ['trigger'],
  executeAction: ['trigger'],
};

export function couldUse(settings: Settings, user: User, tool: string): boolean {
  if (tool === 'draftWorkflow') return may(user, 'edit-workflows');

  const { collections = {}, actions = {} } = own(settings.roles, user.role) ?? {};
  const held = [...Object.values(collections), ...Object.values(actions)].flatMap(({ can }): Grant[] => can);

  return own(GRANTS_BY_TOOL, tool)?.some((grant) => held.includes(grant)) ?? true;
}
