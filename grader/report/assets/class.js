// Makes each heading of a sortable table a button. Empty cells sort first.
for (const table of document.querySelectorAll('table.sortable')) {
  const headings = [...table.tHead.rows[0].cells];
  const body = table.tBodies[0];
  headings.forEach((heading, column) => {
    const text = (row) => row.cells[column].textContent.trim();
    const number = (row) => (/^\d/.test(text(row)) ? parseFloat(text(row)) : -1);
    const compare = heading.classList.contains('number') ?
        (a, b) => number(a) - number(b) :
        (a, b) => text(a).localeCompare(text(b), undefined, {numeric: true});
    const button = document.createElement('button');
    button.type = 'button';
    button.append(...heading.childNodes);
    heading.append(button);
    button.addEventListener('click', () => {
      const sign = heading.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
      for (const other of headings) other.removeAttribute('aria-sort');
      heading.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');
      body.append(...[...body.rows].sort((a, b) => sign * compare(a, b)));
    });
  });
}
