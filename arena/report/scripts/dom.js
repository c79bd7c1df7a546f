// Builds elements. Strings always become text nodes, so no name is ever read as markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value);
  }
  element.append(...children.flat(2).filter((child) => child || child === 0));
  return element;
}

export function html(tag, attributes = {}, ...children) {
  // A browser that translates the page must leave code alone.
  const translate = ["code", "pre"].includes(tag) && "no";
  return fill(document.createElement(tag), { translate, ...attributes }, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function setChildren(element, ...children) {
  element.replaceChildren();
  fill(element, {}, children);
}

export function folded(title, ...children) {
  return html("details", {}, html("summary", {}, title), ...children);
}

export function panel(title, note, ...children) {
  const heading = [html("h2", {}, title), note && html("p", { class: "note" }, note)];
  return html("section", { class: "panel" }, heading, ...children);
}

// On a narrow screen each row becomes a card, in which every cell shows its column's heading.
function labelCells(table) {
  const headings = table.tHead.rows[0].cells;
  for (const cell of table.querySelectorAll("tbody td")) {
    cell.dataset.label = headings[cell.cellIndex].textContent;
  }
}

// A table that may be wider than the screen, and that the keyboard can scroll.
export function scrollingTable(attributes, ...children) {
  const table = html("table", attributes, ...children);
  if (table.matches(".standings")) labelCells(table);
  return html("div", { class: "scrolls", tabindex: 0 }, table);
}
