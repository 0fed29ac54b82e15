import type { Level, TokenScope } from '../vocabulary.ts';

const MANAGERS_OF_WORKFLOWS: Level[] = ['process-owner', 'developer', 'admin'];

export const LEVELS_BY_POWER = {
  supervise: ['manager', ...MANAGERS_OF_WORKFLOWS],
  'edit-workflows': ['editor', ...MANAGERS_OF_WORKFLOWS],
  'manage-workflows': MANAGERS_OF_WORKFLOWS,
  administer: ['admin'],
} satisfies Record<string, Level[]>;

/** `supervise`: assign others' tasks and read everybody's activity. */
export type Power = keyof typeof LEVELS_BY_POWER;

export function may(user: { level: Level }, power: Power): boolean {
  return (LEVELS_BY_POWER[power] as Level[]).includes(user.level);
}

export function mayHold(user: { level: Level }, scope: TokenScope): boolean {
  return scope !== 'mcp:draft' || may(user, 'edit-workflows');
}
