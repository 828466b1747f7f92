const UPPER_BOUNDS = ['maximum', 'maxLength', 'maxItems'];
const LOWER_BOUNDS = ['minimum', 'minLength', 'minItems'];

const branchesOf = (schema) => schema.anyOf ?? schema.oneOf ?? [schema];
const propertyOf = (object, name) => (Object.hasOwn(object ?? {}, name) ? object[name] : undefined);

class Comparison {
  #open = new Set();

  constructor(before, after) {
    this.documents = { before, after };
  }

  #resolve(side, schema) {
    const { $ref, allOf = [], ...own } = schema ?? {};
    const parts = $ref ? [this.documents[side].components.schemas[$ref.split('/').at(-1)]] : allOf;
    return Object.assign({}, ...parts.map((part) => this.#resolve(side, part)), own);
  }

  /** A request's schema may only widen, and a response's may only narrow, but for new fields, values and forms. */
  schemas(place, before, after, isRequest) {
    const key = `${before?.$ref} ${after?.$ref} ${isRequest}`;
    if (before?.$ref && this.#open.has(key)) return [];
    this.#open.add(key);
    const old = this.#resolve('before', before);
    const now = this.#resolve('after', after);
    const found = this.#resolved(place, old, now, isRequest);
    this.#open.delete(key);
    return found;
  }

  #resolved(place, old, now, isRequest) {
    const [given, taken] = isRequest ? [old, now] : [now, old];
    const found =
      given.nullable && !taken.nullable ? [`${place}: ${isRequest ? 'no longer takes' : 'may now be'} null`] : [];
    if (branchesOf(old).length > 1 || branchesOf(now).length > 1) {
      const fits = (one, other) =>
        this.schemas(place, ...(isRequest ? [one, other] : [other, one]), isRequest).length === 0;
      const keeps = (one) => branchesOf(now).some((other) => (isRequest ? fits(one, other) : fits(other, one)));
      const hasMatch = branchesOf(old).every(keeps);
      return hasMatch ? found : [...found, `${place}: one of its forms has changed`];
    }
    const widens = given.type === 'integer' && taken.type === 'number';
    if (taken.type && taken.type !== given.type && !widens) return [`${place}: was ${old.type}, is ${now.type}`];
    const lost =
      now.enum && (old.enum?.filter((value) => !now.enum.includes(value)) ?? (isRequest ? ['any other value'] : []));
    if (lost?.length > 0) found.push(`${place}: lost ${lost.join(', ')}`);
    if (isRequest) found.push(...this.#limits(place, old, now));

    for (const [name, schema] of Object.entries(old.properties ?? {})) {
      const successor = propertyOf(now.properties, name);
      found.push(
        ...(successor ? this.schemas(`${place}.${name}`, schema, successor, isRequest) : [`${place}.${name}: is gone`]),
      );
    }
    for (const name of (taken.required ?? []).filter(
      (one) => !given.required?.includes(one) && propertyOf(now.properties, one),
    )) {
      found.push(`${place}.${name}: is now ${isRequest ? 'required' : 'optional'}`);
    }
    for (const part of ['items', 'additionalProperties'].filter((name) => typeof old[name] === 'object')) {
      found.push(...this.schemas(`${place}[]`, old[part], now[part] || undefined, isRequest));
    }
    return found;
  }

  #limits(place, old, now) {
    return [
      ...UPPER_BOUNDS.filter((name) => now[name] < (old[name] ?? Infinity)),
      ...LOWER_BOUNDS.filter((name) => now[name] > (old[name] ?? -Infinity)),
      ...['pattern', 'format'].filter((name) => now[name] !== undefined && now[name] !== old[name]),
    ].map((name) => `${place}: has a stricter ${name}`);
  }

  contents(place, before, after, isRequest) {
    return Object.entries(before?.content ?? {}).flatMap(([type, { schema }]) =>
      after?.content?.[type]
        ? this.schemas(place, schema, after.content[type].schema, isRequest)
        : [`${place}: is no longer ${type}`],
    );
  }

  operations(route, before, after) {
    if (!after) return [`${route}: is gone`];
    const find = ({ parameters = [] }, wanted) =>
      parameters.find((one) => one.name === wanted.name && one.in === wanted.in);
    const isOpenTo = (audience) => after['x-allow'].some((one) => [audience, 'public'].includes(one));
    return [
      ...before['x-allow']
        .filter((audience) => !isOpenTo(audience))
        .map((audience) => `${route}: is closed to ${audience}`),
      ...(before.parameters ?? []).flatMap((one) => {
        const place = `${route} ?${one.name}`;
        const successor = find(after, one);
        return successor ? this.schemas(place, one.schema, successor.schema, true) : [`${place}: is gone`];
      }),
      ...(after.parameters ?? [])
        .filter((one) => one.required && !find(before, one)?.required)
        .map(({ name }) => `${route} ?${name}: is now required`),
      ...(after.requestBody?.required && !before.requestBody?.required ? [`${route}: now needs a body`] : []),
      ...this.contents(`${route} body`, before.requestBody, after.requestBody, true),
      ...Object.entries(before.responses).flatMap(([status, response]) =>
        after.responses[status]
          ? this.contents(`${route} ${status}`, response, after.responses[status], false)
          : [`${route}: no longer answers ${status}`],
      ),
    ];
  }
}

/** What a program written against the first OpenAPI document would find broken in the second. */
export function breakingChanges(before, after) {
  const comparison = new Comparison(before, after);
  return Object.entries(before.paths).flatMap(([path, operations]) =>
    Object.entries(operations).flatMap(([method, operation]) =>
      operation['x-internal']
        ? []
        : comparison.operations(`${method.toUpperCase()} ${path}`, operation, after.paths[path]?.[method]),
    ),
  );
}
