import type { Path } from '../cel/template.ts';
import type { Finding } from '../document/problem.ts';
import { contradictionsIn, type Form, type FormField, unreadableChoicesOf } from '../form.ts';
import { type CheckContext, checkName, namesOf } from './context.ts';

function checkChoices(name: string, field: FormField, path: Path): Finding[] {
  return unreadableChoicesOf(field).map((choice) => ({
    path,
    severity: 'warning',
    isNeverMeant: true,
    message: `The field "${name}" cannot hold its choice "${choice}".`,
    suggestion: 'Remove the choice, or give the field another type.',
  }));
}

export function checkForm(form: Form | undefined, context: CheckContext, path: Path): Finding[] {
  return Object.entries(form ?? {}).flatMap(([name, field]) => [
    ...checkName('collection', field.collection, namesOf(context.collections), [...path, name, 'collection']),
    ...checkChoices(name, field, [...path, name, 'enum']),
    ...contradictionsIn(name, field).map(({ key, message }) => ({
      path: [...path, name, key],
      message,
      suggestion: `Correct "${key}", or leave it out.`,
    })),
    ...checkForm(field.of, context, [...path, name, 'of']),
  ]);
}
