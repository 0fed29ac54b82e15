import { Button, Group, Stack, Text, Textarea } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Value, Values } from '../../../../src/definition/value.ts';
import { FormFields } from '../../parts/FormFields.tsx';
import { Call } from '../../screens/runs/Call.tsx';
import { counted } from '../../wording/names.ts';
import type { Line, Walk } from './trial.ts';

interface Props {
  need: Walk['needs'][number];
  onLine(line: Omit<Line, 'step'>): void;
}

const UNITS = [
  ['d', 'day', 86_400],
  ['h', 'hour', 3600],
  ['m', 'minute', 60],
] as const;

const SAMPLES: Record<string, Value> = {
  http: { status: 200, body: {} },
  'trigger-action': { message: 'Done.', result: {} },
  'mcp-server': { text: '', result: {} },
  wait: { data: {} },
};

function Skip({ seconds, onLine }: { seconds: number } & Pick<Props, 'onLine'>): ReactNode {
  const [letter, unit, size] = UNITS.find(([, , each]) => seconds >= each) ?? ['s', 'second', 1];
  const count = Math.max(1, Math.ceil(seconds / size));

  return (
    <Button variant="default" onClick={() => onLine({ after: `${count}${letter}` })}>
      Skip {counted(count, unit)}
    </Button>
  );
}

function Question({ need: { options, form, suggested }, onLine }: Props): ReactNode {
  const [values, setValues] = useState<Values>(suggested?.values ?? {});

  return (
    <Stack
      component="form"
      gap="xs"
      onSubmit={(event) => {
        event.preventDefault();
        onLine(form ? { values } : { confirm: true });
      }}
    >
      <FormFields form={form} values={values} onChange={setValues} />
      <Group gap="xs">
        {options?.map((answer) => (
          <Button key={answer} variant="light" onClick={() => onLine({ answer })}>
            {answer}
          </Button>
        )) ?? <Button type="submit">Confirm</Button>}
        <Button variant="default" onClick={() => onLine({ confirm: false })}>
          Decline
        </Button>
      </Group>
    </Stack>
  );
}

function parsed(text: string): Value | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function Result({ need: { kind, type }, onLine }: Props): ReactNode {
  const sample = SAMPLES[type];
  const [text, setText] = useState(JSON.stringify(sample ?? {}));
  const returns = parsed(text);

  return (
    <>
      {sample && (
        <Textarea
          label={kind === 'event' ? 'The event' : 'What it returns'}
          autosize
          value={text}
          error={returns === undefined && `Write it like ${JSON.stringify(sample)}`}
          onChange={({ target }) => setText(target.value)}
        />
      )}
      <Group gap="xs">
        <Button disabled={returns === undefined} onClick={() => onLine({ returns })}>
          {kind === 'event' ? 'It arrives' : 'It succeeds'}
        </Button>
        {kind === 'call' && (
          <Button variant="default" onClick={() => onLine({ fails: 'It failed in this try.' })}>
            It fails
          </Button>
        )}
      </Group>
    </>
  );
}

/** One waiting step of a walk, with what moves it on. */
export function Need({ need, onLine }: Props): ReactNode {
  const { title, prompt, kind, call, secondsLeft } = need;

  return (
    <Stack component="section" aria-label={title} className="card" gap="xs">
      <Text size="sm" fw={600} className="exact">
        {title}
      </Text>
      {prompt && (
        <Text size="sm" className="exact">
          {prompt}
        </Text>
      )}
      {call && <Call call={call} taskType={need.type} />}
      {kind === 'question' && <Question need={need} onLine={onLine} />}
      {(kind === 'call' || kind === 'event') && <Result need={need} onLine={onLine} />}
      {secondsLeft !== undefined && (
        <Group>
          <Skip seconds={secondsLeft} onLine={onLine} />
        </Group>
      )}
    </Stack>
  );
}
