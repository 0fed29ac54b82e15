export { exportBpmn } from './export.ts';
export { importBpmn } from './import.ts';
