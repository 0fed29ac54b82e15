import type { Author } from '../../audit/log.ts';
import type { Step } from '../../definition/workflow.ts';
import type { CallIntent } from '../../machine/step-data.ts';
import type { Decision } from '../decision.ts';
import type { Outcome } from '../effects/outcome.ts';
import type { StepContext } from '../step-context.ts';

export interface Calling {
  context: StepContext;
  author: Author;
  /** The same for every attempt at one visit to a step, and for nothing else. */
  key: string;
}

/** How a kind of step makes the calls that it decides on. */
export interface Caller {
  /** What the activity log is told beforehand. */
  describe(intent: CallIntent): { action: string; label: string };
  /**
   * Gets the call ready, and returns the function that makes it. An error from here means that nothing was
   * called. One from the returned function means that nobody knows.
   */
  prepare(calling: Calling, intent: CallIntent): Promise<() => Promise<Outcome>>;
}

/** The runtime's half of a kind of step. */
export interface Runner<Own extends Step> {
  decide(context: StepContext, step: Own): Promise<Decision>;
  /** Set if `decide` puts its own question. Otherwise a step that needs a person is plainly confirmed first. */
  asksItself?: true;
  caller?: Caller;
}
