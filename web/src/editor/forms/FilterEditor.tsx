import { Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Collection } from '../../../../src/definition/catalog.ts';
import { named } from '../../../../src/definition/checks/context.ts';
import {
  type Filter,
  type FilterBranch,
  type FilterLeaf,
  isOnRelation,
  MAX_FILTER_DEPTH,
  RELATION_OPERATORS,
  relatedFilterOf,
} from '../../../../src/definition/filter.ts';
import { operatorInWords } from '../../wording/filter.ts';
import { withoutUndefined } from '../model/edits.ts';
import { FilterValue, operandOf } from './FilterValue.tsx';
import { Choice } from './inputs.tsx';
import { Row, Rows } from './Rows.tsx';

const AGGREGATORS = [
  { value: 'And', label: 'All of these' },
  { value: 'Or', label: 'Any of these' },
];

interface Source {
  collection: Collection | undefined;
  collections: Collection[];
}

interface Props extends Source {
  label: string;
  filter: Filter | undefined;
  /** How many groups lie around this one. */
  depth?: number;
  onChange(filter: Filter | undefined): void;
}

function Condition({
  leaf,
  collection,
  collections,
  onChange,
}: Source & { leaf: FilterLeaf; onChange(leaf: FilterLeaf): void }): ReactNode {
  const fields = collection?.fields ?? [];
  const relations = collection?.relations.filter(({ onlyFollowedBecause }) => !onlyFollowedBecause) ?? [];
  const field = named(fields, leaf.field);
  const operatorsOf = (name: string): readonly FilterLeaf['operator'][] =>
    named(fields, name)?.operators ?? (named(relations, name) ? RELATION_OPERATORS : []);
  const patch = (keys: object): void => onChange(withoutUndefined({ ...leaf, ...keys }));

  function chooseField(name: string): void {
    const operators = operatorsOf(name);

    patch({
      field: name,
      operator: operators.includes(leaf.operator) ? leaf.operator : (operators[0] ?? 'Equal'),
      value: undefined,
    });
  }

  function chooseOperator(operator: string): void {
    patch({ operator, value: operandOf(operator) === operandOf(leaf.operator) ? leaf.value : undefined });
  }

  return (
    <>
      <Group grow gap={8}>
        <Choice
          label="Field"
          value={leaf.field}
          options={[
            ...fields.map(({ name }) => name),
            ...relations
              .filter(({ name }) => !named(fields, name))
              .map(({ name }) => ({ value: name, label: `${name} (related)` })),
          ]}
          onChange={chooseField}
        />
        <Choice
          label="Operator"
          value={leaf.operator}
          options={operatorsOf(leaf.field).map((value) => ({ value, label: operatorInWords(value) }))}
          onChange={chooseOperator}
        />
      </Group>
      {isOnRelation(leaf) ? (
        <FilterEditor
          label="Counting only those where"
          filter={relatedFilterOf(leaf) || undefined}
          collection={named(collections, named(relations, leaf.field)?.targetCollection)}
          collections={collections}
          onChange={(value) => patch({ value })}
        />
      ) : (
        <FilterValue leaf={leaf} field={field} onChange={(value) => patch({ value })} />
      )}
    </>
  );
}

export function FilterEditor({ label, filter, depth = 0, onChange, ...source }: Props): ReactNode {
  const { aggregator, conditions }: FilterBranch =
    filter && 'conditions' in filter ? filter : { aggregator: 'And', conditions: filter ? [filter] : [] };
  const [first] = source.collection?.fields ?? [];
  const blank: Filter | undefined = first && { field: first.name, operator: 'Equal' };

  function set(next: Filter[]): void {
    const [only] = next;
    const needsNoGroup = !only || (next.length === 1 && 'field' in only);

    onChange(needsNoGroup ? only : { aggregator, conditions: next });
  }

  function addGroup(leaf: Filter): void {
    set([...conditions, { aggregator: aggregator === 'And' ? 'Or' : 'And', conditions: [leaf, leaf] }]);
  }

  return (
    <Rows label={label} add="Add a condition" onAdd={blank && (() => set([...conditions, blank]))}>
      {conditions.length > 1 && (
        <Choice
          label="Must match"
          value={aggregator}
          options={AGGREGATORS}
          onChange={(chosen) => onChange({ aggregator: chosen as FilterBranch['aggregator'], conditions })}
        />
      )}
      {[...conditions.entries()].map(([position, part]) => {
        const replace = (changed?: Filter): void =>
          set(changed ? conditions.with(position, changed) : conditions.toSpliced(position, 1));

        return (
          <Row key={position} label={`Condition ${position + 1}`} onRemove={() => replace()}>
            {'field' in part ? (
              <Condition {...source} leaf={part} onChange={replace} />
            ) : (
              <FilterEditor {...source} label="Group" filter={part} depth={depth + 1} onChange={replace} />
            )}
          </Row>
        );
      })}
      {blank && conditions.length > 0 && depth + 1 < MAX_FILTER_DEPTH && (
        <Button variant="default" h={28} w="fit-content" onClick={() => addGroup(blank)}>
          Add a group
        </Button>
      )}
    </Rows>
  );
}
