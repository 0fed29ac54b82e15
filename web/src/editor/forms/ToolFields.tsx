import type { ComponentProps, ReactNode } from 'react';
import { named, namesOf } from '../../../../src/definition/checks/context.ts';
import { slotsOf } from '../../../../src/definition/form.ts';
import { Notice } from '../../parts/Notice.tsx';
import { useConnectorTools } from '../queries.ts';
import { Choice, Suggesting } from './inputs.tsx';
import { ValuesEditor } from './ValuesEditor.tsx';

interface ToolProps {
  connector: string;
  label: string;
  value: string;
  onChange(tool: string): void;
}

export function ToolChoice({ connector, ...field }: ToolProps): ReactNode {
  const { data: tools, error } = useConnectorTools(connector);
  if (!error) return <Choice {...field} options={namesOf(tools ?? [])} />;

  return (
    <>
      <Notice tone="warn">Its tools could not be listed. {error.message}</Notice>
      <Suggesting {...field} suggestions={[]} />
    </>
  );
}

type ArgumentsProps = ComponentProps<typeof ValuesEditor> & { connector: string; tool: string };

export function ToolArguments({ connector, tool, ...editor }: ArgumentsProps): ReactNode {
  const form = named(useConnectorTools(connector).data ?? [], tool)?.form;

  return <ValuesEditor {...editor} slots={form && slotsOf(form)} />;
}
