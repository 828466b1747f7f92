export * from '../base/shared/Facts';
