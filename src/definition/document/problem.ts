import type { Path } from '../cel/template.ts';

/** Something wrong in a definition, by its place in the data. */
export interface Finding {
  path: Path;
  stepId?: string;
  /**
   * Without one, no run of the workflow starts. `fails-step` is an error too, but only for a run that reaches the step.
   * A `warning` stops nothing.
   */
  severity?: 'fails-step' | 'warning';
  /** A warning that the editor does not publish. A file that has it keeps running. */
  isNeverMeant?: true;
  message: string;
  suggestion?: string;
}

export function barsPublishing({ severity, isNeverMeant }: Finding): boolean {
  return severity !== 'warning' || isNeverMeant === true;
}

/** The same, by its place in a file. */
export interface Problem {
  file?: string;
  line: number;
  severity?: 'warning';
  message: string;
  suggestion?: string;
}
