import { CountersignError } from '../../errors.ts';
import type { StepType } from '../workflow.ts';
import { describe, type Element, refusal } from './model.ts';
import { type SavedJunction, savedGatewaySchema, savedIn, savedStepSchema } from './saved.ts';

const STRUCTURE = ['bpmn:StartEvent', 'bpmn:EndEvent', 'bpmn:ExclusiveGateway', 'bpmn:SequenceFlow'];
const NO_STEPS = ['bpmn:StartEvent', 'bpmn:SequenceFlow', 'bpmn:BoundaryEvent'];

export const CANNOT_IMPORT = 'The diagram cannot be imported, because these have no meaning in a workflow:';

/** For a gateway that the export put where branches meet. */
export function junctionIn(element: Element): SavedJunction['junction'] | undefined {
  const saved = element.$instanceOf('bpmn:Gateway') ? savedIn(element, savedGatewaySchema) : undefined;

  return saved && 'junction' in saved ? saved.junction : undefined;
}

export function isStepShape(element: Element): boolean {
  return !NO_STEPS.includes(element.$type) && !junctionIn(element);
}

function exportedTypeOf(element: Element | undefined): StepType | undefined {
  return element && savedIn(element, savedStepSchema)?.step.type;
}

/** Some elements say too little by themselves, and count only with the step that an export saved in them. */
function isSupportedKind(element: Element): boolean {
  switch (element.$type) {
    case 'bpmn:CallActivity':
      return exportedTypeOf(element) !== undefined;
    case 'bpmn:ParallelGateway':
      return junctionIn(element) !== undefined || exportedTypeOf(element) === 'parallel';
    case 'bpmn:IntermediateCatchEvent':
      return exportedTypeOf(element) === 'wait';
    case 'bpmn:BoundaryEvent':
      return exportedTypeOf(element.attachedToRef) !== undefined && element.eventDefinitions?.length === 1;
    default:
      return STRUCTURE.includes(element.$type) || element.$instanceOf('bpmn:Task');
  }
}

function isSupportedMarker(element: Element, marker: Element): boolean {
  switch (marker.$type) {
    // Every end of a workflow ends the whole run.
    case 'bpmn:TerminateEventDefinition':
      return element.$type === 'bpmn:EndEvent';
    case 'bpmn:ErrorEventDefinition':
      return element.$type === 'bpmn:BoundaryEvent';
    case 'bpmn:TimerEventDefinition':
    case 'bpmn:MessageEventDefinition':
      return element.$type === 'bpmn:IntermediateCatchEvent';
    case 'bpmn:MultiInstanceLoopCharacteristics':
      return exportedTypeOf(element) === 'for-each';
    default:
      return false;
  }
}

function objectionsTo(element: Element): string[] {
  if (!isSupportedKind(element)) return [describe(element)];

  return [element.eventDefinitions, element.eventDefinitionRef, element.loopCharacteristics]
    .flatMap((marker) => marker ?? [])
    .filter((marker) => !isSupportedMarker(element, marker))
    .map((marker) => `${describe(element)} with its ${describe(marker)}`);
}

function ifSeveral(elements: Element[], kind: string): string[] {
  return elements.length > 1 ? elements.map((element) => `${describe(element)}, one of several ${kind}`) : [];
}

/** The one process of a file that holds nothing a workflow could not express. */
export function supportedProcess(definitions: Element): Element {
  const roots = definitions.rootElements ?? [];
  const processes = roots.filter((root) => root.$type === 'bpmn:Process' && root.flowElements?.length);
  const [process] = processes;
  if (!process) throw new CountersignError('invalid_input', 'The file holds no process with elements in it.');

  const pools = roots.flatMap((root) => root.participants ?? []);
  const objections = [
    ...ifSeveral(pools, 'pools'),
    ...ifSeveral(processes, 'processes'),
    ...roots.flatMap((root) => root.messageFlows ?? []).map(describe),
    ...processes.flatMap(({ flowElements = [] }) => [
      ...flowElements.flatMap(objectionsTo),
      ...ifSeveral(
        flowElements.filter(({ $type }) => $type === 'bpmn:StartEvent'),
        'starts',
      ),
    ]),
  ];
  if (objections.length > 0) throw refusal(CANNOT_IMPORT, objections);

  return process;
}
