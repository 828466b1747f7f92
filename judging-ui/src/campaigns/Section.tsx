export * from '../base/shared/Section';
