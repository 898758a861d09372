// Builds and updates nodes. Strings only ever become text nodes, so data cannot become markup.
const SVG = "http://www.w3.org/2000/svg";

/**
 * An element: `h("a.button", {href}, "Open")`. The attributes are optional, and children may be
 * nested in arrays. Null, undefined and false stand for no attribute or no child.
 */
export const h = (tag, ...parts) => build((name) => document.createElement(name), tag, parts);

export const svg = (tag, ...parts) =>
  build((name) => document.createElementNS(SVG, name), tag, parts);

function build(create, tag, parts) {
  const [name, ...classes] = tag.split(".");
  const element = create(name);
  const attributes = parts[0]?.constructor === Object ? parts.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element[key] = value;
    else if (isPresent(value)) element.setAttribute(key, value === true ? "" : value);
  }
  if (classes.length > 0) element.classList.add(...classes);
  element.append(fragment(parts));
  return element;
}

const isPresent = (value) => value !== null && value !== undefined && value !== false;

function fragment(children) {
  const all = new DocumentFragment();
  for (const child of children.flat(Infinity)) {
    if (isPresent(child) && child !== "") all.append(child);
  }
  return all;
}

export function fill(element, ...children) {
  element.replaceChildren(fragment(children));
}

/** As `fill`, but changes only what differs, so that focus, selection and animations go on. */
export function patch(element, ...children) {
  patchChildren(element, fragment(children));
}

function patchChildren(shown, wanted) {
  const before = [...shown.childNodes];
  const after = [...wanted.childNodes];
  before.slice(after.length).forEach((node) => node.remove());
  after.forEach((node, i) => (before[i] ? patchNode(before[i], node) : shown.append(node)));
}

function patchNode(shown, wanted) {
  if (shown.nodeName !== wanted.nodeName) {
    shown.replaceWith(wanted);
  } else if (shown instanceof Text) {
    if (shown.data !== wanted.data) shown.data = wanted.data;
  } else {
    for (const name of shown.getAttributeNames()) {
      if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
    }
    for (const { name, value } of wanted.attributes) {
      if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
    }
    shown.onclick = wanted.onclick;
    patchChildren(shown, wanted);
  }
}
