import type { StepType } from '../definition/workflow.ts';
import { describe, type Element, refusal, triggerKindOf, triggersOf } from './model.ts';
import { type SavedJunction, savedGatewaySchema, savedIn, savedStepSchema } from './saved.ts';

export const CANNOT_IMPORT = 'The diagram cannot be imported, because these have no meaning in a workflow:';

/** For a gateway that the export put where branches meet. */
export function junctionIn(element: Element): SavedJunction['junction'] | undefined {
  const saved = element.$instanceOf('bpmn:Gateway') ? savedIn(element, savedGatewaySchema) : undefined;

  return saved && 'junction' in saved ? saved.junction : undefined;
}

function exportedTypeOf(element: Element | undefined): StepType | undefined {
  return element && savedIn(element, savedStepSchema)?.step.type;
}

/** An error event on an exported step is that step's `onError`, and no step itself. */
export function isExportedBoundary(element: Element): boolean {
  return triggerKindOf(element) === 'Error' && exportedTypeOf(element.attachedToRef) !== undefined;
}

export function isStepShape(element: Element): boolean {
  return element.$instanceOf('bpmn:FlowNode') && !junctionIn(element) && !isExportedBoundary(element);
}

function canHoldSavedStep(element: Element): boolean {
  if (element.$type === 'bpmn:IntermediateCatchEvent') return exportedTypeOf(element) === 'wait';

  return ['Task', 'CallActivity', 'EndEvent', 'ExclusiveGateway', 'ParallelGateway'].some((type) =>
    element.$instanceOf(`bpmn:${type}`),
  );
}

function isSupportedMarker(element: Element, marker: Element): boolean {
  switch (marker.$type) {
    // Every end of a workflow ends the whole run.
    case 'bpmn:TerminateEventDefinition':
      return element.$type === 'bpmn:EndEvent';
    case 'bpmn:TimerEventDefinition':
    case 'bpmn:MessageEventDefinition':
      return element.$type === 'bpmn:IntermediateCatchEvent';
    case 'bpmn:MultiInstanceLoopCharacteristics':
      return exportedTypeOf(element) === 'for-each';
    default:
      return false;
  }
}

/** An exported step is refused, and not begun afresh, where a modeler has made it into what it cannot be. */
export function assertStillFits(element: Element): void {
  if (!canHoldSavedStep(element)) throw refusal(CANNOT_IMPORT, [describe(element)]);

  const objections = [...triggersOf(element), element.loopCharacteristics ?? []]
    .flat()
    .filter((marker) => !isSupportedMarker(element, marker))
    .map((marker) => `${describe(element)} with its ${describe(marker)}`);
  if (objections.length > 0) throw refusal(CANNOT_IMPORT, objections);
}
