import { CountersignError } from '../../errors.ts';
import { describe, type Element, refusal } from './model.ts';
import { savedIn, savedStepSchema } from './saved.ts';

const STRUCTURE = ['bpmn:StartEvent', 'bpmn:EndEvent', 'bpmn:ExclusiveGateway', 'bpmn:SequenceFlow'];

export const CANNOT_IMPORT = 'The diagram cannot be imported, because these have no meaning in a workflow:';

export function isStepShape(element: Element): boolean {
  return element.$type !== 'bpmn:StartEvent' && element.$type !== 'bpmn:SequenceFlow';
}

function isSupportedKind(element: Element): boolean {
  if (element.$type === 'bpmn:CallActivity') return savedIn(element, savedStepSchema) !== undefined;

  return STRUCTURE.includes(element.$type) || element.$instanceOf('bpmn:Task');
}

function objectionsTo(element: Element): string[] {
  if (!isSupportedKind(element)) return [describe(element)];

  // A run follows one path, so terminating is the same as ending.
  const markers = [element.eventDefinitions, element.eventDefinitionRef, element.loopCharacteristics]
    .flatMap((marker) => marker ?? [])
    .filter(({ $type }) => $type !== 'bpmn:TerminateEventDefinition');

  return markers.map((marker) => `${describe(element)} with its ${describe(marker)}`);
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
