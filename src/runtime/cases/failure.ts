import type { Path } from '../../definition/cel/template.ts';

/** Why a case fails, by its place in the case. */
export interface Failure {
  path: Path;
  step?: string;
  message: string;
  expected?: unknown;
  got?: unknown;
}

/** What a run `got` is left out for somebody from whom it may be masked. */
export function describeFailure({ step, message, ...sides }: Failure, isMasked = false): string {
  const lines = (['expected', 'got'] as const)
    .filter((side) => side in sides && !(isMasked && side === 'got'))
    .map((side) => `  ${`${side}:`.padEnd(9)} ${JSON.stringify(sides[side]) ?? 'nothing'}`);

  return [step === undefined ? message : `Step "${step}": ${message}`, ...lines].join('\n');
}
