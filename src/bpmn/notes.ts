import { type Element, nameOf, oneLine } from './model.ts';

function lanesIn(laneSets: Element[]): Element[] {
  return laneSets
    .flatMap(({ lanes = [] }) => lanes)
    .flatMap((lane) => [lane, ...lanesIn(lane.childLaneSet ? [lane.childLaneSet] : [])]);
}

/** The elements, with all that is nested in them. */
export function withContents(elements: Element[]): Element[] {
  return elements.flatMap((element) => [element, ...withContents(element.flowElements ?? [])]);
}

/** The names of the lanes that each element lies in, outermost first. */
export function lanesOfElements(definitions: Element): Map<Element, string[]> {
  const laneSets = withContents(definitions.rootElements ?? []).flatMap((each) => each.laneSets ?? []);
  const lanes = new Map<Element, string[]>();

  for (const { name = '', flowNodeRef = [] } of lanesIn(laneSets)) {
    for (const element of oneLine(name) ? flowNodeRef : []) {
      lanes.set(element, [...(lanes.get(element) ?? []), oneLine(name)]);
    }
  }

  return lanes;
}

/** What the diagram says about each element, beside the element itself: its lanes, annotations and messages. */
export function notesIn(definitions: Element): Map<Element, string[]> {
  const all = withContents(definitions.rootElements ?? []);
  const notes = new Map<Element, string[]>();
  const add = (element: Element | undefined, note: string | undefined): void => {
    if (element && note) notes.set(element, [...(notes.get(element) ?? []), note]);
  };

  for (const [element, names] of lanesOfElements(definitions)) {
    for (const name of names) add(element, `Lane: ${name}`);
  }

  for (const { sourceRef, targetRef } of all.flatMap(({ artifacts = [] }) => artifacts)) {
    add(sourceRef, targetRef?.text);
    add(targetRef, sourceRef?.text);
  }

  for (const { name, sourceRef, targetRef } of all.flatMap(({ messageFlows = [] }) => messageFlows)) {
    const message = name?.trim() ? `"${oneLine(name)}"` : 'a message';

    add(sourceRef, targetRef && `Sends ${message} to "${nameOf(targetRef)}".`);
    add(targetRef, sourceRef && `Receives ${message} from "${nameOf(sourceRef)}".`);
  }

  return notes;
}
