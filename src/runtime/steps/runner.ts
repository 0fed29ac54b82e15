import type { Step } from '../../definition/workflow.ts';
import type { Call } from '../../effects/call.ts';
import type { CallIntent } from '../../machine/intent.ts';
import type { Decision } from '../decision.ts';
import type { StepContext } from '../step-context.ts';

/** The runtime's half of a kind of step. */
export interface Runner<Own extends Step> {
  decide(context: StepContext, step: Own): Promise<Decision>;
  /** Set if `decide` puts its own question. Otherwise a step that needs a person is plainly confirmed first. */
  asksItself?: true;
  /** Set if deciding does all its work, so that the work can be derived again when its values have changed. */
  onlyReads?: true;
  /** Set if its answer is more than a yes: an option, a record or a form's values. */
  hasOpenAnswer?: true;
  /** How the calls that it decides on are made. */
  planCall?: (context: StepContext, intent: CallIntent) => Call | Promise<Call>;
}
