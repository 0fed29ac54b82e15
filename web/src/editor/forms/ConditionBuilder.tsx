import { Divider, Group, Stack, Textarea } from '@mantine/core';
import { Fragment, type ReactNode, useState } from 'react';
import type { Collection } from '../../../../src/definition/catalog.ts';
import { AddButton } from '../../parts/AddButton.tsx';
import { type Rule, readRule, writeRule } from '../model/rule.ts';
import { CIRCUMSTANCES, type Subject } from '../model/subjects.ts';
import { ComparisonFields } from './ComparisonFields.tsx';
import { Row } from './Rows.tsx';

interface Props {
  label?: string;
  /** What it means to have no rule. */
  none?: string;
  when: string | undefined;
  subjects: Subject[];
  collection: Collection | undefined;
  onChange(when: string | undefined): void;
}

/** The builder and the expression are two views of one text. */
export function ConditionBuilder({
  label = 'When',
  none = 'Nothing else applies',
  when = '',
  subjects,
  collection,
  onChange,
}: Props): ReactNode {
  const known = [...subjects, ...CIRCUMSTANCES];
  // The text has no place for a condition that is not chosen yet.
  const [built, setBuilt] = useState<{ rule: Rule; text: string }>();
  const rule =
    built?.text === when
      ? built.rule
      : readRule(
          when,
          known.map(({ expression }) => expression),
        );
  const isSingle = rule.flat().length === 1;

  function set(alternatives: Rule): void {
    const next = alternatives.filter((conditions) => conditions.length > 0);
    const text = writeRule(next);
    setBuilt({ rule: next, text });
    if (text !== when) onChange(text || undefined);
  }

  function alternativeAt(index: number, conditions: string[]): ReactNode {
    const above = rule.slice(0, index).flat().length;

    return [...conditions.entries()].map(([position, condition]) => (
      <Row
        key={position}
        label={`Condition ${above + position + 1}`}
        isBare={isSingle}
        onRemove={isSingle ? undefined : () => set(rule.with(index, conditions.toSpliced(position, 1)))}
      >
        <ComparisonFields
          label={position > 0 ? 'And' : index > 0 ? 'Or' : label}
          isNew={!isSingle && condition === ''}
          none={isSingle ? none : 'Choose…'}
          when={condition}
          known={known}
          collection={collection}
          onChange={(changed = '') => set(rule.with(index, conditions.with(position, changed)))}
        />
      </Row>
    ));
  }

  return (
    <Stack gap={8}>
      {[...rule.entries()].map(([index, conditions]) => (
        <Fragment key={index}>
          {index > 0 && <Divider />}
          {alternativeAt(index, conditions)}
          {when !== '' && (
            <Group gap={6}>
              <AddButton onClick={() => set(rule.with(index, [...conditions, '']))}>And</AddButton>
              {index === rule.length - 1 && <AddButton onClick={() => set([...rule, ['']])}>Or</AddButton>}
            </Group>
          )}
        </Fragment>
      ))}
      <Textarea
        label="Expression"
        classNames={{ input: 'editor-code' }}
        rows={2}
        spellCheck={false}
        value={when}
        onChange={({ target }) => onChange(target.value || undefined)}
      />
    </Stack>
  );
}
