import { Duration } from '@marcbachmann/cel-js/evaluator';
import { Exact } from '../number.ts';
import { ExpressionFailure } from './budget.ts';

export const MILLISECOND = 1_000_000n;
const SECOND = 1000n * MILLISECOND;

/** Ten thousand years, as in `google.protobuf.Duration`. */
const LONGEST = 315_576_000_000n * SECOND;

export function nanosecondsOf({ seconds, nanos }: Duration): bigint {
  return seconds * SECOND + BigInt(nanos);
}

export function durationOf(nanoseconds: bigint): Duration {
  if (nanoseconds > LONGEST || nanoseconds < -LONGEST) {
    throw new ExpressionFailure('a duration is longer than 10,000 years');
  }

  return new Duration(nanoseconds / SECOND, Number(nanoseconds % SECOND));
}

export function spellDuration(duration: Duration): string {
  return `${new Exact(String(nanosecondsOf(duration))).dividedBy(String(SECOND)).toFixed()}s`;
}

const UNITS = new Map([
  ['getHours', 3600n * SECOND],
  ['getMinutes', 60n * SECOND],
  ['getSeconds', SECOND],
  ['getMilliseconds', MILLISECOND],
]);

/** The whole duration in the method's unit, cut towards zero. */
export function durationPart(method: string, duration: Duration): bigint | undefined {
  const unit = UNITS.get(method);

  return unit && nanosecondsOf(duration) / unit;
}
