import { Checkbox, Group, NativeSelect, Textarea } from '@mantine/core';
import type { ReactNode } from 'react';
import { LEVELS, type Level } from '../../../../src/vocabulary.ts';
import type { User } from '../../server/api.ts';
import { useRolesAndTeams } from '../../server/lookups.ts';
import { humanize, tagsAsTyped } from '../../wording/names.ts';

/** The tags are as they are typed: one `name=value` a line. */
export type Draft = Pick<User, 'level' | 'role' | 'teams'> & { tags: string };

const LEVEL_MEANINGS: Record<Level, string> = {
  user: 'Works on tasks and records.',
  manager: "Also assigns tasks, and reads everybody's activity.",
  editor: 'Also edits workflows, except their triggers.',
  'process-owner': 'Manages workflows and their triggers.',
  developer: 'Manages workflows and their triggers.',
  admin: 'Manages workflows, users and tokens.',
};

export function draftOf({ level, role, teams, tags }: User): Draft {
  return {
    level,
    role,
    teams,
    tags: tagsAsTyped(tags).join('\n'),
  };
}

function tagsIn(text: string): User['tags'] {
  const tags = new Map<string, string>();

  for (const line of text
    .split('\n')
    .map((each) => each.trim())
    .filter(Boolean)) {
    const equals = line.indexOf('=');
    if (equals < 1) throw new Error(`Write a tag as name=value, not as "${line}".`);

    const name = line.slice(0, equals).trim();
    if (tags.has(name)) throw new Error(`The tag "${name}" is there twice.`);

    tags.set(name, line.slice(equals + 1).trim());
  }

  return Object.fromEntries(tags);
}

export function profileOf(draft: Draft): Pick<User, 'level' | 'role' | 'teams' | 'tags'> {
  if (draft.teams.length === 0) throw new Error('Choose at least one team.');

  return { ...draft, tags: tagsIn(draft.tags) };
}

function choicesOf(named: { name: string }[] = []): { value: string; label: string }[] {
  return [
    { value: '', label: 'Choose…' },
    ...named.map(({ name }) => ({ value: name, label: humanize(name) })),
  ];
}

export function ProfileFields({
  draft,
  onChange,
}: {
  draft: Draft;
  onChange(draft: Draft): void;
}): ReactNode {
  const { data } = useRolesAndTeams();
  const teams = new Set([...(data?.teams.map(({ name }) => name) ?? []), ...draft.teams]);
  const bind = (key: Exclude<keyof Draft, 'teams'>) => ({
    value: draft[key],
    onChange: ({ target }: { target: { value: string } }) => onChange({ ...draft, [key]: target.value }),
  });

  return (
    <>
      <NativeSelect
        label="Level"
        description={LEVEL_MEANINGS[draft.level]}
        data={LEVELS.map((value) => ({ value, label: humanize(value) }))}
        {...bind('level')}
      />
      <NativeSelect
        label="Role"
        description="Which data and actions they may use."
        required
        data={choicesOf(data?.roles)}
        {...bind('role')}
      />
      <Checkbox.Group
        label="Teams"
        description="Which workflows and inboxes they have."
        withAsterisk
        value={draft.teams}
        onChange={(chosen) => onChange({ ...draft, teams: chosen })}
      >
        <Group mt="xs">
          {[...teams].map((name) => (
            <Checkbox key={name} value={name} label={humanize(name)} />
          ))}
        </Group>
      </Checkbox.Group>
      <Textarea
        label="Tags"
        description="Values that a role's scope can use, one a line."
        placeholder="country=FR"
        autosize
        {...bind('tags')}
      />
    </>
  );
}
