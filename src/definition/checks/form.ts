import type { Path } from '../cel/template.ts';
import type { Finding } from '../document/problem.ts';
import type { Form } from '../form.ts';
import { type CheckContext, checkName, namesOf } from './context.ts';

export function checkForm(form: Form | undefined, context: CheckContext, path: Path): Finding[] {
  return Object.entries(form ?? {}).flatMap(([name, { collection, of }]) => [
    ...checkName('collection', collection, namesOf(context.collections), [...path, name, 'collection']),
    ...checkForm(of, context, [...path, name, 'of']),
  ]);
}
