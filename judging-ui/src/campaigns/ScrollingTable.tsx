export * from '../base/shared/ScrollingTable';
