export {
  type ActionContext,
  type ActionData,
  type ActionDefinition,
  type ActionForm,
  ActionRefusal,
  defineAction,
  type UploadedFile,
} from './actions/code/action.ts';
export { CountersignError, type ErrorCode } from './errors.ts';
export { type Countersign, type CountersignOptions, createCountersign, type Started } from './mount.ts';
