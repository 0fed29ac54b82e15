import { Checkbox, NativeSelect, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Output } from '../../../../src/doors/client/index.ts';
import type { UnattendedType } from '../../../../src/vocabulary.ts';
import { Dialog } from '../../parts/Dialog.tsx';
import { Loaded } from '../../parts/Loaded.tsx';
import { api, type Workflow } from '../../server/api.ts';
import { useChange } from '../../server/changes.ts';

type Options = Record<string, string | boolean | undefined>;

interface Props {
  workflow: Workflow;
  type: UnattendedType;
  onClose(): void;
}

const BLANK: Record<UnattendedType, Options> = {
  schedule: { cron: '0 2 * * *', timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone },
  watch: { every: '10s' },
};

function Fields({
  type,
  hasRecords,
  choices,
  options,
  onChange,
}: {
  type: UnattendedType;
  hasRecords: boolean;
  choices: Output<'getTriggerChoices'>;
  options: Options;
  onChange(change: Options): void;
}): ReactNode {
  const text = (key: string) => ({
    value: String(options[key] ?? ''),
    onChange: ({ target }: { target: { value: string } }) => onChange({ [key]: target.value || undefined }),
  });
  const flag = (key: string) => ({
    checked: options[key] === true,
    onChange: ({ target }: { target: { checked: boolean } }) => onChange({ [key]: target.checked }),
  });

  return (
    <>
      {type === 'schedule' ? (
        <>
          <TextInput
            label="When"
            description="Minute, hour, day, month and weekday, as in cron."
            required
            {...text('cron')}
          />
          <TextInput label="Time zone" placeholder="UTC" list="time-zones" {...text('timeZone')} />
          <datalist id="time-zones">
            {Intl.supportedValuesOf('timeZone').map((zone) => (
              <option key={zone} value={zone} />
            ))}
          </datalist>
        </>
      ) : (
        <TextInput label="Every" description="How often it looks, such as 10s or 5m." {...text('every')} />
      )}
      {hasRecords && (
        <NativeSelect label="Segment" required data={['', ...choices.segments]} {...text('segment')} />
      )}
      {hasRecords && type === 'schedule' && (
        <Checkbox label="Only once for each record" {...flag('oncePerRecord')} />
      )}
      {type === 'watch' && (
        <Checkbox label="Also start on the records that are in it already" {...flag('existing')} />
      )}
      <NativeSelect
        label="Run as"
        description="A service user. Add one with: countersign user add EMAIL --service"
        required
        data={['', ...choices.serviceUsers]}
        {...text('runAs')}
      />
    </>
  );
}

export function TriggerOptionsDialog({ workflow, type, onClose }: Props): ReactNode {
  const { id, standings, collectionName } = workflow;
  const [options, setOptions] = useState<Options>(standings?.[type]?.options ?? BLANK[type]);
  const query = useQuery({ queryKey: ['trigger-choices', id], queryFn: () => api.getTriggerChoices({ id }) });
  const save = useChange(() => api.updateTriggers({ id, [type]: options }), { onSuccess: onClose });

  return (
    <Dialog
      title={`Set up the ${type}`}
      onClose={onClose}
      submit={{ label: 'Save and switch on', onSubmit: save.mutate }}
      progress={save}
    >
      <Loaded query={query}>
        {(choices) => (
          <Fields
            type={type}
            hasRecords={collectionName !== ''}
            choices={choices}
            options={options}
            onChange={(change) => setOptions({ ...options, ...change })}
          />
        )}
      </Loaded>
    </Dialog>
  );
}
