// Malformed and oversized forms of a sound request, drawn with a seeded generator.

const TEXTS = [
  '',
  ' ',
  '\0',
  'a\0b',
  '\ud800',
  '😀',
  '%',
  "'; --",
  '../..',
  '\\',
  '__proto__',
  'constructor',
  'null',
  'NIL',
  '*',
  '"',
  '-1',
  '1.5',
  '1e999',
  '2147483648',
  '99999999999999999999',
  '00000000-0000-4000-8000-000000000000',
  'Q1',
  'main',
  'true',
  '0000-00-00 00:00',
  '0000-01-01T00:00:00Z',
  '9999-12-31T23:59:59-23:59',
  '2027-02-30 10:00',
  'x'.repeat(199),
  'é'.repeat(3000),
];
const NUMBERS = [0, -1, 0.5, 2 ** 15, 2 ** 31 - 1, 2 ** 31, 2 ** 53 - 1, 1e308, -1e308];
const OTHERS = [
  null,
  true,
  false,
  [],
  {},
  [null],
  [[]],
  { length: 1e9 },
  JSON.parse('{"__proto__": 1}'),
  'x'.repeat(300_000),
  Array(5000).fill('a'),
];
const JSON_TYPE = { 'content-type': 'application/json' };
const FORM_TYPE = { 'content-type': 'multipart/form-data; boundary=b' };

const part = (name, content, file) =>
  `--b\r\nContent-Disposition: form-data; name="${name}"${file === undefined ? '' : `; filename="${file}"`}\r\n\r\n${content}\r\n`;
const escaped = (text) => encodeURIComponent(text.toWellFormed());

export class Spoiler {
  /** `megabytes` is the server's limit on files. */
  constructor(random, schemas, megabytes) {
    Object.assign(this, { random, schemas, megabytes });
  }

  /** A value that mostly fits its schema, so that it gets past the validation, but at its edges. */
  #edgeOf({ $ref, allOf, anyOf, oneOf, ...schema } = {}, depth = 0) {
    const { pick, next, below } = this.random;
    const inner = $ref
      ? this.schemas[$ref.split('/').at(-1)]
      : (allOf ?? anyOf ?? oneOf) && pick(allOf ?? anyOf ?? oneOf);
    if (inner) return this.#edgeOf(inner, depth);
    if (schema.enum) return pick(schema.enum);
    if (schema.type === 'boolean') return next() < 0.5;
    if (schema.type === 'integer' || schema.type === 'number')
      return pick([...NUMBERS, schema.minimum ?? 1, schema.maximum ?? 1]);
    if (schema.type === 'array')
      return Array.from({ length: depth > 4 ? 0 : below(3) }, () => this.#edgeOf(schema.items, depth + 1));
    if (schema.type !== 'object') return pick([...TEXTS, 'z'.repeat(Math.min(schema.maxLength ?? 9, 100_000))]);
    const fields = Object.entries(schema.properties ?? {}).filter(
      ([name]) => schema.required?.includes(name) || next() < 0.4,
    );
    return Object.fromEntries(fields.map(([name, field]) => [name, this.#edgeOf(field, depth + 1)]));
  }

  /** Changes one place in a sound body. */
  #mutated(value, schema) {
    const { pick, next } = this.random;
    const own = schema?.$ref ? this.schemas[schema.$ref.split('/').at(-1)] : schema;
    if (value === null || typeof value !== 'object' || next() < 0.05) {
      return next() < 0.75 ? this.#edgeOf(own) : pick([...OTHERS, ...NUMBERS, ...TEXTS]);
    }
    if (Array.isArray(value))
      return next() < 0.2 ? [...value, ...value] : [this.#mutated(value[0], own?.items), ...value.slice(1)];
    const name = pick([...Object.keys({ ...value, ...own?.properties }), ...(next() < 0.1 ? ['other'] : [])]);
    return { ...value, [name]: this.#mutated(value[name], own?.properties?.[name]) };
  }

  #json(body, schema) {
    const { pick } = this.random;
    const text = JSON.stringify(body ?? {});
    const malformed = [
      { body: text.slice(0, -1) },
      { body: pick(['', 'null', '[]', '"a"', '1e999', '{"a":1e999}', '['.repeat(20_000) + ']'.repeat(20_000)]) },
      { body: Buffer.from([0xff, 0xfe, 0x7b]) },
      {
        body: text,
        headers: {
          'content-type': pick(['text/plain', 'application/json; charset=x', 'application/x-www-form-urlencoded', ';']),
        },
      },
      { body: text, headers: { ...JSON_TYPE, 'content-encoding': pick(['gzip', 'br', 'x']) } },
    ];
    return {
      oversized: () => ({ headers: JSON_TYPE, body: JSON.stringify({ ...body, more: 'x'.repeat(2_200_000) }) }),
      malformed: () => ({ headers: JSON_TYPE, ...pick(malformed) }),
      mutated: () => ({ headers: JSON_TYPE, body: JSON.stringify(this.#mutated(body ?? {}, schema)) }),
      'mutated again': () => ({
        headers: JSON_TYPE,
        body: JSON.stringify(this.#mutated(this.#mutated(body ?? {}, schema), schema)),
      }),
      'at its edges': () => ({ headers: JSON_TYPE, body: JSON.stringify(this.#edgeOf(schema)) }),
    };
  }

  #form({ fields, file }, schema) {
    const { pick, below } = this.random;
    const formOf = (given, content = file.text, name = file.name) => ({
      headers: FORM_TYPE,
      body: `${Object.entries(given)
        .map(([field, value]) => part(field, value))
        .join('')}${part('file', content, name)}--b--\r\n`,
    });
    const whole = formOf(fields).body;
    const malformed = [
      ...[
        whole.slice(0, below(whole.length)),
        '--b--\r\n',
        whole.replace('--b--\r\n', whole),
        `--b\r\n\0\r\n\r\n\r\n--b--`,
      ].map((body) => ({ body })),
      ...['a[4294967294]', '__proto__', 'file', ''].map((name) => ({ body: part(name, 'x') + whole })),
      ...['multipart/form-data', 'application/json'].map((type) => ({
        body: whole,
        headers: { 'content-type': type },
      })),
    ];
    const at = below(file.text.length);
    const contents = [
      '',
      'PK\x03\x04',
      '\x1f\x8b\b',
      '\0',
      file.text.slice(0, at),
      file.text.slice(0, at) + pick(TEXTS) + file.text.slice(at),
    ];
    const field = pick(Object.keys(schema.properties));
    return {
      oversized: () => formOf(fields, 'x'.repeat(this.megabytes * 2 ** 20 + 1)),
      malformed: () => ({ headers: FORM_TYPE, ...pick(malformed) }),
      'with a bad file': () => formOf(fields, pick(contents), pick([file.name, pick(TEXTS)])),
      'with a bad field': () => formOf({ ...fields, [field]: this.#edgeOf(schema.properties[field]) }),
    };
  }

  /** One request for each way of spoiling the route. `sound` has the values of the path, the query, and the body or form. */
  requestsFor(template, { parameters = [], requestBody }, sound) {
    const { pick } = this.random;
    const [[type, { schema }] = [null, {}]] = Object.entries(requestBody?.content ?? {});
    const address = (values = {}, query = sound.query) =>
      template.replace(/\{(\w+)\}/g, (_, name) => values[name] ?? sound.values[name]) + query;
    const body = !type ? {} : sound.form ? null : { headers: JSON_TYPE, body: JSON.stringify(sound.body) };
    const spoilers = type?.startsWith('multipart')
      ? this.#form(sound.form ?? { fields: {}, file: { name: 'a', text: 'a' } }, schema)
      : type
        ? this.#json(sound.body, schema)
        : {};
    const requests = Object.entries(spoilers).map(([how, make]) => ({ how, path: address(), ...make() }));
    const add = (how, path, headers) =>
      requests.push({ how, path, ...body, headers: { ...body?.headers, ...headers } });

    const inPath = parameters.filter((one) => one.in === 'path');
    const bad = () => pick([escaped(pick(TEXTS.filter((text) => !['', '../..'].includes(text)))), '%ff', '%']);
    if (inPath.length > 0) add('with a bad path', address({ [pick(inPath).name]: bad() }));
    for (const { name, schema: own } of parameters.filter((one) => one.in === 'query')) {
      const rest = new URLSearchParams([...new URLSearchParams(sound.query)].filter(([other]) => other !== name));
      const value = escaped(String(this.#edgeOf(own)).slice(0, 2000));
      add(
        'with a bad query',
        address(
          {},
          `?${rest}&${pick([`${name}=${value}`, `${name}=${value}`, `${name}=a&${name}=b`, `${name}[a]=b`])}`,
        ),
      );
    }
    const headers = pick([
      { range: pick(['bytes=9-1', 'bytes=-0', 'bytes=99999999999999999999-']) },
      { 'accept-language': ';;q=x' },
      { authorization: 'Bearer' },
      { cookie: 'palmares=%ff' },
    ]);
    add('with a bad header', `${address({}, sound.query || '?')}&language=a&language=%ff`, headers);
    if (!type)
      add('with an oversized address', `${address({}, sound.query || '?')}&a=${'x'.repeat(pick([12_000, 20_000]))}`);
    return requests;
  }
}
