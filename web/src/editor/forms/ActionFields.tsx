import type { ComponentProps, ReactNode } from 'react';
import { named } from '../../../../src/definition/checks/context.ts';
import { slotsOf } from '../../../../src/definition/form.ts';
import type { EditorContext } from '../model/guarantee.ts';
import { useComputedForm } from '../queries.ts';
import { ValuesEditor } from './ValuesEditor.tsx';

type Props = ComponentProps<typeof ValuesEditor> & {
  context: EditorContext;
  collection: string | undefined;
  action: string;
};

/** An action that computes its form may ask for other fields on another record, so any name may be typed too. */
export function ActionFields({ context, collection, action, ...editor }: Props): ReactNode {
  const found = named(
    context.actions.filter((each) => each.collection === collection),
    action,
  );
  const computed = useComputedForm(found?.form ? undefined : found, editor.values);

  return <ValuesEditor {...editor} slots={found?.form && slotsOf(found.form)} likely={computed.data} />;
}
