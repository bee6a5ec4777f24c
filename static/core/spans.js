// The server counts Unicode code points and the browser UTF-16 units. This is the one place that converts.
// A span is [start, end), in code points of an element's textContent.

export const toCodePoints = (text, units) => [...text.slice(0, units)].length;
export const toUnits = (text, codePoints) =>
  /[\uD800-\uDFFF]/.test(text) ? [...text].slice(0, codePoints).join("").length : Math.min(codePoints, text.length);
export const sliceSpan = (text, [start, end]) => text.slice(toUnits(text, start), toUnits(text, end));

/** The part of the selection that lies in the element, or null. */
export function selectedSpan(element) {
  const selection = getSelection();
  if (selection.isCollapsed || !selection.getRangeAt(0).intersectsNode(element)) return null;
  const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
  const span = [offsetOf(element, startContainer, startOffset), offsetOf(element, endContainer, endOffset)];
  return span[0] < span[1] ? span : null;
}

/** How many code points of the element come before a DOM position. */
export function offsetOf(element, node, offset) {
  const before = document.createRange();
  before.selectNodeContents(element);
  const side = before.comparePoint(node, offset);
  if (side < 0) return 0;
  if (side === 0) before.setEnd(node, offset);
  return [...before.toString()].length;
}

/** A DOM range over the span, for a highlight, a selection or scrolling. */
export function rangeOf(element, [start, end]) {
  const range = document.createRange();
  range.setStart(...positionAt(element, toUnits(element.textContent, start)));
  range.setEnd(...positionAt(element, toUnits(element.textContent, end)));
  return range;
}

function positionAt(element, units) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    if (units <= walker.currentNode.length) return [walker.currentNode, units];
    units -= walker.currentNode.length;
  }
  return [element, element.childNodes.length];
}
