/** `run.tsv` and `run.tsv.gz` are `run`; `v1.2.gz` is `v1.2`. */
export function withoutExtensions(name: string): string {
  const packed = /(?<=.)(\.(tsv|csv|txt|tab|jsonl?|ndjson|xlsx))?(\.tar)?\.(gz|zip|tgz|tar)$/i;
  return name.replace(packed.test(name) ? packed : /(?<=.)\.[^.]*$/, '').normalize('NFC');
}
