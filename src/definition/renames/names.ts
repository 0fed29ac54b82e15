import type { Form } from '../form.ts';
import { mapContents } from '../step-contents.ts';
import type { Step, Workflow } from '../workflow.ts';
import { creationsIn } from '../write-template.ts';
import { type Address, familyOf, ITEM, mapExpressions, type Rename } from './mentions.ts';

/** A step, a field, a figure, a new record, an answer or a choice, with what tells it apart under another name. */
export interface Named {
  name: string;
  type?: string;
  title?: string;
  /** What it does, or where it is read. No rename changes this. */
  trait?: string;
  fields?: Named[];
  choices?: Named[];
}

export interface Names {
  inputs: Named[];
  steps: Named[];
}

/** Which of the times that the workflow reads something of this owner are of this name. */
type Turns = (of: Rename['of'], owner: Address, name: string) => string;

function turnsIn(steps: Step[]): Turns {
  const families = new Map<string, string[]>();

  for (const step of steps) {
    mapExpressions(step, (expression, mentions) => {
      for (const mention of mentions) {
        const family = familyOf(mention);
        families.set(family, [...(families.get(family) ?? []), mention.from]);
      }

      return expression;
    });
  }

  return (of, owner, name) =>
    (families.get(familyOf({ of, owner })) ?? []).flatMap((each, turn) => (each === name ? turn : [])).join();
}

function fieldsOf(form: Form | undefined, owner: Address, turns: Turns): Named[] {
  return Object.entries(form ?? {}).map(([name, field]) => ({
    name,
    type: field.type,
    title: field.label,
    trait: turns('name', owner, name),
    fields: field.of && fieldsOf(field.of, [...owner, name, ITEM], turns),
    choices: field.enum
      ?.map(String)
      .map((choice) => ({ name: choice, trait: turns('choice', [...owner, name], choice) })),
  }));
}

function resultsOf(step: Step, turns: Turns): Named[] | undefined {
  if (step.type === 'guideline') return fieldsOf(step.form, ['steps', step.id], turns);
  if (step.type === 'query') return Object.keys(step.aggregate ?? {}).map((name) => ({ name }));
  if (step.type !== 'change') return undefined;

  const fields = creationsIn(step.writes).map(({ name, collection }) => ({ name, type: collection }));

  return [{ name: 'created', fields }];
}

function answersOf(step: Step, steps: Step[], turns: Turns): Named[] | undefined {
  if (step.type !== 'condition') return undefined;

  return step.options.map(({ answer, next }) => ({
    name: answer,
    trait: `${steps.findIndex(({ id }) => id === next)} ${turns('choice', ['steps', step.id, 'answer'], answer)}`,
  }));
}

/** The step without its id, and without all that can name another. */
function traitOf(step: Step): string {
  const bare = (['link', 'earlier-step'] as const).reduce(
    (old, content) => mapContents(old, content, () => undefined),
    mapExpressions(step, () => ''),
  );

  return JSON.stringify({ ...bare, id: undefined });
}

export function namesIn({ inputs, steps }: Workflow): Names {
  const turns = turnsIn(steps);

  return {
    inputs: fieldsOf(inputs, ['inputs'], turns),
    steps: steps.map((step) => ({
      name: step.id,
      type: step.type,
      title: step.title,
      trait: step.title === undefined ? traitOf(step) : undefined,
      fields: resultsOf(step, turns),
      choices: answersOf(step, steps, turns),
    })),
  };
}
