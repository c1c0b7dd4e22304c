/**
 * Words and numbers in the page's language. `makemessages` finds messages by these functions'
 * names, so give them plain string literals, and never call them inside a template literal.
 */

/**
 * @typedef {Record<string, string | number>} Values what each `%(name)s` stands for
 * @typedef {object} Catalogue
 * @property {(message: string) => string} gettext
 * @property {(one: string, many: string, count: number) => string} ngettext
 * @property {(context: string, message: string) => string} pgettext
 */

/** Django's JavaScriptCatalog, which English pages don't load. @type {Catalogue} */
const catalogue = Reflect.get(window, "django") ?? {
  gettext: (message) => message,
  ngettext: (one, many, count) => (count === 1 ? one : many),
  pgettext: (_context, message) => message,
};

const { lang } = document.documentElement;
/** The site's English is British: "25 March", and no comma before "and". */
export const locale = lang === "en" ? "en-GB" : lang;

export const isRightToLeft = () => document.dir === "rtl";

/** @param {string} message @param {Values} [values] */
export function gettext(message, values) {
  return fill(catalogue.gettext(message), values);
}

/**
 * `%(count)s` stands for the count, unless `values` has it in another form.
 * @param {string} one @param {string} many @param {number} count @param {Values} [values]
 */
export function ngettext(one, many, count, values) {
  return fill(catalogue.ngettext(one, many, count), { count, ...values });
}

/** @param {string} context @param {string} message @param {Values} [values] */
export function pgettext(context, message, values) {
  return fill(catalogue.pgettext(context, message), values);
}

/**
 * A translated sentence as children for an element, with nodes in the places still open.
 * What people typed belongs in `values` here, and not in the sentence, which is searched.
 * @param {string} sentence @param {Record<string, Node | string | number>} values
 */
export function withNodes(sentence, values) {
  return sentence
    .split(/%\((\w+)\)s/)
    .map((part, index) => (index % 2 ? (values[part] ?? `%(${part})s`) : part))
    .map((part) => (typeof part === "number" ? numberText(part) : part))
    .filter((part) => part !== "");
}

/** @param {string} sentence @param {Values} [values] */
const fill = (sentence, values = {}) => withNodes(sentence, values).join("");

/** @type {Map<string, Intl.NumberFormat>} */
const formats = new Map();

/** @param {"decimal" | "percent"} style @param {number} places */
function formatOf(style, places) {
  const key = `${style} ${places}`;
  const options = { style, minimumFractionDigits: places, useGrouping: false };
  const format = formats.get(key) ?? new Intl.NumberFormat(locale, options);
  formats.set(key, format);
  return format;
}

/** @param {number} number */
export const numberText = (number, places = 0) =>
  formatOf("decimal", places).format(Number(number.toFixed(places)));

/** @param {number} percent out of 100 */
export const percentText = (percent, places = 0) =>
  formatOf("percent", places).format(Number(percent.toFixed(places)) / 100);

/** The start of a text, with no emoji or accented letter cut in two. @param {string} text @param {number} count */
export const firstLetters = (text, count) =>
  Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment)
    .slice(0, count)
    .join("");
