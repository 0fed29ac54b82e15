/** The package has types for BPMN's elements, but none for its entry point. */
declare module 'bpmn-moddle' {
  export class BpmnModdle<Element> {
    constructor(packages?: Record<string, object>);
    create(type: string, properties?: object): Element;
    fromXML(xml: string, options?: { lax: boolean }): Promise<{ rootElement: Element; warnings: unknown[] }>;
    toXML(element: Element, options?: { format?: boolean }): Promise<{ xml: string }>;
  }
}
