export * from '../base/shared/usePages';
