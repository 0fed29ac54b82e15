import type { Path } from '../../definition/cel/template.ts';

/** Why a case fails, by its place in the case. */
export interface Failure {
  path: Path;
  step?: string;
  message: string;
  expected?: unknown;
  got?: unknown;
}

export function describeFailure({ step, message, ...sides }: Failure): string {
  const lines = (['expected', 'got'] as const)
    .filter((side) => side in sides)
    .map((side) => `  ${`${side}:`.padEnd(9)} ${JSON.stringify(sides[side]) ?? 'nothing'}`);

  return [step === undefined ? message : `Step "${step}": ${message}`, ...lines].join('\n');
}
