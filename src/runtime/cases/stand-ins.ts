import { isFile } from '../../definition/file.ts';
import type { Value, Values } from '../../definition/value.ts';
import type { Step } from '../../definition/workflow.ts';
import { failureOfAnswer } from '../../effects/http.ts';
import type { Outcome } from '../../effects/outcome.ts';
import type { CallIntent } from '../../machine/intent.ts';
import type { Entry } from '../../machine/run.ts';
import type { StandIns } from '../rehearsal.ts';
import { isSame, partOf } from './same-value.ts';
import type { Cue, Script } from './script.ts';

/** What `steps.ID` holds after a call, where `returns` does not say. */
const DEFAULTS: Partial<Record<Step['type'], Values>> = {
  'trigger-action': { message: 'Done.', result: null },
  'mcp-server': { text: '', result: null },
};

function hasOnly(value: Value, keys: string[]): value is Values {
  return (
    typeof value === 'object' &&
    value !== null &&
    !Array.isArray(value) &&
    Object.keys(value).every((key) => keys.includes(key))
  );
}

/** An action's or a tool's own answer may stand alone: text is its message, and anything else its result. */
function asResult(returns: Value, [words, data]: string[]): Value {
  if (words === undefined || data === undefined || hasOnly(returns, [words, data])) return returns;

  return typeof returns === 'string' ? { [words]: returns } : { [data]: returns };
}

/** What is sent, as a case writes it: a file by its name, and an email's one recipient with or without a list. */
function asWritten(step: Step, sent: Values, sends: Values): Values {
  const values: Values = JSON.parse(JSON.stringify(sent, (_, value) => (isFile(value) ? value.name : value)));
  const { to } = values;
  const isOne = step.type === 'email' && typeof sends.to === 'string' && Array.isArray(to) && to.length === 1;

  return isOne ? { ...values, to: String(to) } : values;
}

/** Plays every call and event from a script. */
export class ScriptedOutside implements StandIns {
  /** By `occurrence`, so that the further tries of a step can repeat its last line. */
  readonly #lastCues = new Map<number, Cue>();
  readonly #events = new Map<number, { data: Value }>();

  constructor(private readonly script: Script) {}

  outcomeOf(entry: Entry, step: Step, intent: CallIntent): Outcome | undefined {
    const fresh = this.script.next(step.id, 'outcome');
    const cue = fresh ?? this.#lastCues.get(entry.occurrence);
    if (!cue) return undefined;
    if (fresh) this.script.use(fresh);
    this.#lastCues.set(entry.occurrence, cue);

    const { sends, fails, returns } = cue.line;
    const got = sends && partOf(asWritten(step, intent.values, sends), sends);
    if (fresh && sends && !isSame(sends, got))
      this.script.fail(cue, { message: 'It sends something else.', expected: sends, got });
    if (fails !== undefined) return { kind: 'refused', error: fails };

    const defaults = DEFAULTS[step.type] ?? {
      ...intent.result.values,
      ...(step.type === 'http' && { status: 200 }),
    };
    const keys = Object.keys(defaults);
    const given =
      step.type === 'http' || step.type === 'email' ? (returns ?? {}) : asResult(returns ?? {}, keys);
    if (!hasOnly(given, keys)) {
      this.script.fail(cue, {
        message: `"returns" holds what steps.${step.id} would: ${new Intl.ListFormat('en-GB').format(keys)}.`,
      });

      return undefined;
    }

    const result = { values: { ...defaults, ...given } };
    const failure = step.type === 'http' ? failureOfAnswer(intent, Number(result.values.status)) : undefined;
    if (!failure) return { kind: 'done', result };

    return failure.kind === 'refused' ? { ...failure, result } : failure;
  }

  /** `returns` is `{ data }`, or the data alone. */
  deliver({ stepIndex }: Entry, returns: Value): void {
    this.#events.set(stepIndex, {
      data: hasOnly(returns, ['data']) && returns.data !== undefined ? returns.data : returns,
    });
  }

  eventFor({ stepIndex }: Entry): { data: Value } | undefined {
    return this.#events.get(stepIndex);
  }
}
