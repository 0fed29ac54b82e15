export { exportBpmn } from './export.ts';
export { importBpmn, listPools } from './import.ts';
