export { CountersignError, type ErrorCode } from './errors.ts';
