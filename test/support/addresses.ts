/** The routes under a campaign that only read, with and without each parameter that chooses what they show. */
export function addressesIn(paths, values: Record<string, string>) {
  const all = Object.entries<{ get?: { parameters? } }>(paths).flatMap(([template, { get }]) => {
    const path = template.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
    if (!get || !template.includes('{campaign}') || path.includes('{')) return [];
    const known = (get.parameters ?? []).filter(({ in: place, name }) => place === 'query' && name in values);
    const query = (parameters) => new URLSearchParams(parameters.map(({ name }) => [name, values[name]]));
    return [known, known.filter(({ required }) => required)].map((parameters) => `${path}?${query(parameters)}`);
  });
  return [...new Set(all)];
}
