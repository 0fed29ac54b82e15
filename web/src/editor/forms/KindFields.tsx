import type { ReactNode } from 'react';
import { named, namesOf } from '../../../../src/definition/checks/context.ts';
import type { StepOf } from '../../../../src/definition/workflow.ts';
import { Notice } from '../../parts/Notice.tsx';
import { slotsOf, subjectsOf } from '../model/subjects.ts';
import { useConnectorTools } from '../queries.ts';
import { DecisionFields } from './DecisionFields.tsx';
import { FilterEditor } from './FilterEditor.tsx';
import { FormEditor } from './FormEditor.tsx';
import { Choice, Choices, Flag, Suggesting, ValueInput } from './inputs.tsx';
import type { StepForm } from './step-form.ts';
import { ValuesEditor } from './ValuesEditor.tsx';

function RelatedFields({ step, patch, outline }: StepForm<StepOf<'load-related-record'>>): ReactNode {
  const relations = namesOf(outline.collectionOf(step)?.relations ?? []);

  return (
    <>
      <Choice
        label="Relation"
        value={step.relation}
        options={relations}
        onChange={(relation) => patch({ relation })}
      />
      <FilterEditor
        filter={step.filter}
        fields={outline.loadedBy(step)?.fields ?? []}
        onChange={(filter) => patch({ filter })}
      />
    </>
  );
}

function UpdateFields({ step, patch, outline }: StepForm<StepOf<'update-data'>>): ReactNode {
  const writable =
    outline.collectionOf(step)?.fields.filter((each) => !each.isReadOnly && !each.isPrimaryKey) ?? [];

  return (
    <>
      <ValuesEditor
        label="Set"
        values={step.set}
        slots={writable}
        subjects={subjectsOf(step, outline)}
        onChange={(set) => patch({ set })}
      />
      <Choices
        label="Left to fill in"
        none="Nothing"
        value={step.fields}
        options={namesOf(writable)}
        onChange={(fields) => patch({ fields })}
      />
    </>
  );
}

function ActionFields({ step, patch, outline, context }: StepForm<StepOf<'trigger-action'>>): ReactNode {
  const actions = context.actions.filter(({ collection }) => collection === outline.collectionOf(step)?.name);
  const form = named(actions, step.action)?.form;

  return (
    <>
      <Choice
        label="Action"
        value={step.action}
        options={namesOf(actions)}
        onChange={(action) => patch({ action })}
      />
      <ValuesEditor
        label="Its form"
        values={step.values}
        slots={form && slotsOf(form)}
        subjects={subjectsOf(step, outline)}
        onChange={(values) => patch({ values })}
      />
    </>
  );
}

function ConnectorFields({ step, patch, outline, context }: StepForm<StepOf<'mcp-server'>>): ReactNode {
  const { data: tools, error } = useConnectorTools(step.connector);
  const form = named(tools ?? [], step.tool)?.form;
  const tool = { label: 'Tool', value: step.tool, onChange: (name: string) => patch({ tool: name }) };

  return (
    <>
      <Choice
        label="Connector"
        value={step.connector}
        options={context.connectors}
        onChange={(connector) => patch({ connector })}
      />
      {error && <Notice tone="warn">Its tools could not be listed. {error.message}</Notice>}
      {error ? (
        <Suggesting {...tool} suggestions={[]} />
      ) : (
        <Choice {...tool} options={namesOf(tools ?? [])} />
      )}
      <ValuesEditor
        label="Arguments"
        values={step.arguments}
        slots={form && slotsOf(form)}
        subjects={subjectsOf(step, outline)}
        onChange={(values) => patch({ arguments: values })}
      />
      <Flag
        label="Calling it twice does no harm"
        value={step.idempotent}
        onChange={(idempotent) => patch({ idempotent })}
      />
    </>
  );
}

function EndFields({ step, patch, outline }: StepForm<StepOf<'end'>>): ReactNode {
  const { output } = step;
  const label = 'What the caller gets back';
  if (output !== undefined && (output === null || typeof output !== 'object' || Array.isArray(output))) {
    return (
      <ValueInput label={label} value={output} onChange={(value) => patch({ output: value ?? undefined })} />
    );
  }

  return (
    <ValuesEditor
      label={label}
      values={output}
      subjects={subjectsOf(step, outline)}
      onChange={(values) => patch({ output: values })}
    />
  );
}

/** The settings that belong to the step's own kind. */
export function KindFields(form: StepForm): Exclude<ReactNode, undefined> {
  const { step, patch, outline, context, workflow } = form;
  const collection = outline.collectionOf(step);

  switch (step.type) {
    case 'get-data':
      return (
        <Choices
          label="Fields"
          none="Every field"
          value={step.fields}
          options={namesOf(collection?.fields ?? [])}
          onChange={(fields) => patch({ fields })}
        />
      );
    case 'load-related-record':
      return <RelatedFields {...form} step={step} />;
    case 'update-data':
      return <UpdateFields {...form} step={step} />;
    case 'trigger-action':
      return <ActionFields {...form} step={step} />;
    case 'mcp-server':
      return <ConnectorFields {...form} step={step} />;
    case 'guideline':
      return (
        <FormEditor
          label="What the person fills in"
          form={step.form}
          onChange={(fields) => patch({ form: fields })}
        />
      );
    case 'condition':
      return <DecisionFields {...form} step={step} />;
    case 'escalation':
      return (
        <Choice
          label="Inbox"
          value={step.inbox}
          options={context.inboxes}
          onChange={(inbox) => patch({ inbox })}
        />
      );
    case 'sub-workflow': {
      const callable = context.workflows.filter(
        (each) => each.collection === collection?.name && each.name !== workflow.name,
      );

      return (
        <Choice
          label="Workflow to run"
          value={step.workflow}
          options={namesOf(callable)}
          onChange={(name) => patch({ workflow: name })}
        />
      );
    }
    case 'end':
      return <EndFields {...form} step={step} />;
  }
}
