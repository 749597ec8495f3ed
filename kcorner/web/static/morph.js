// Changing the page into a new frame in place, so that focus, scrolling and typing are kept.

/**
 * @param {Element} root
 * @param {string} html
 */
export function morph(root, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(root, template.content);
}

/**
 * Return what a node must have in common with an old one to be the same node.
 * @param {Node} node
 */
function identity(node) {
  return node instanceof Element ? `${node.tagName}#${node.id}` : node.nodeName;
}

/**
 * @param {Element} parent
 * @param {ParentNode} wanted
 */
function morphChildren(parent, wanted) {
  const spare = [...parent.childNodes];
  const pairs = [...wanted.childNodes].map((node) => {
    const index = spare.findIndex((old) => identity(old) === identity(node));
    return { node, old: index < 0 ? null : spare.splice(index, 1)[0] };
  });
  for (const node of spare) {
    node.remove();
  }
  let place = parent.firstChild;
  for (const { node, old } of pairs) {
    if (old && old === place) {
      place = old.nextSibling;
    } else {
      parent.insertBefore(old ?? node, place);
    }
    if (old instanceof Element && node instanceof Element) {
      morphElement(old, node);
    } else if (old && old.nodeValue !== node.nodeValue) {
      old.nodeValue = node.nodeValue;
    }
  }
}

/**
 * @param {Element} old
 * @param {Element} wanted
 */
function morphElement(old, wanted) {
  /** @param {string} name */
  const differs = (name) => old.getAttribute(name) !== wanted.getAttribute(name);
  // What somebody is typing stays, until the host gives the field a new value or empties it.
  const hasNewValue = differs("value") || differs("data-revision");
  const chosen = wanted instanceof HTMLSelectElement ? wanted.value : "";

  for (const name of old.getAttributeNames()) {
    // Styles are the scripts' own, since the host sends none.
    if (name !== "style" && !wanted.hasAttribute(name)) {
      old.removeAttribute(name);
    }
  }
  for (const name of wanted.getAttributeNames().filter(differs)) {
    old.setAttribute(name, wanted.getAttribute(name) ?? "");
  }
  morphChildren(old, wanted);
  if ((old instanceof HTMLInputElement || old instanceof HTMLTextAreaElement) && hasNewValue) {
    old.value = old.defaultValue;
  } else if (old instanceof HTMLSelectElement && old.value !== chosen) {
    old.value = chosen;
  }
}
