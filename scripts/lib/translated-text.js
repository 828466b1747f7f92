const TEXT_ATTRIBUTES = new Set(['label', 'placeholder', 'title', 'aria-label', 'description', 'alt', 'confirmLabel']);
/** The same in every language. */
const NAMES = /Palmares|NIL|SHA-256/g;
const CODE_ELEMENTS = new Set(['Code', 'code', 'Kbd', 'kbd']);

const hasWords = (text) => /\p{L}{2}/u.test(text.replace(NAMES, ''));

/** The fixed texts that an expression can yield. */
function literalsOf(node) {
  switch (node?.type) {
    case 'JSXText':
    case 'Literal':
      return typeof node.value === 'string' ? [node.value] : [];
    case 'TemplateLiteral':
      return node.quasis.map((part) => part.value.raw);
    case 'JSXExpressionContainer':
      return literalsOf(node.expression);
    case 'ConditionalExpression':
      return [node.consequent, node.alternate].flatMap(literalsOf);
    case 'LogicalExpression':
      return literalsOf(node.right);
    default:
      return [];
  }
}

/** An ESLint rule: words on a page come from the locales. */
export const translatedText = {
  meta: { type: 'problem', schema: [], messages: { literal: 'Put "{{text}}" in the locales, in French and English.' } },
  create(context) {
    function check(node) {
      const text = literalsOf(node).find(hasWords);
      if (text) context.report({ node, messageId: 'literal', data: { text: text.trim() } });
    }
    return {
      JSXAttribute: ({ name, value }) => TEXT_ATTRIBUTES.has(name.name) && check(value),
      JSXElement: ({ openingElement, children }) =>
        CODE_ELEMENTS.has(openingElement.name.name) || children.forEach(check),
      JSXFragment: ({ children }) => children.forEach(check),
    };
  },
};
