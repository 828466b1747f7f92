/** A version 4 UUID. `crypto.randomUUID` is absent from pages served over plain HTTP. */
export function randomId(): string {
  const digit = (values: number): number => (crypto.getRandomValues(new Uint8Array(1))[0] ?? 0) % values;
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (place) =>
    (place === 'x' ? digit(16) : 8 + digit(4)).toString(16),
  );
}
