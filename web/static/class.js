// Sorts and filters the class's list.
{
  const table = document.querySelector(".students");
  const rows = [...table.tBodies[0].rows];
  const search = document.querySelector("input[type=search]");
  const faults = [...document.querySelectorAll(".faults button")];
  const { compare } = new Intl.Collator(undefined, { numeric: true });

  const sortBy = (heading) => {
    const way = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of heading.parentElement.cells) other.ariaSort = null;
    heading.ariaSort = way > 0 ? "ascending" : "descending";
    const keyed = rows.map((row) => {
      const cell = row.cells[heading.cellIndex];
      return { row, number: Number(cell.dataset.sort ?? 0), text: cell.textContent };
    });
    keyed.sort((a, b) => way * (a.number - b.number || compare(a.text, b.text)));
    table.tBodies[0].replaceChildren(); // moving rows one by one within a long table is slow
    table.tBodies[0].append(...keyed.map(({ row }) => row));
  };
  for (const heading of table.tHead.rows[0].cells) {
    const properties = { type: "button", textContent: heading.textContent, onclick: () => sortBy(heading) };
    heading.replaceChildren(Object.assign(document.createElement("button"), properties));
  }

  const filter = () => {
    const wanted = search.value.trim().toLowerCase();
    const check = faults.find((fault) => fault.ariaPressed === "true")?.dataset.check;
    for (const row of rows) {
      const named = row.cells[0].textContent.toLowerCase().includes(wanted);
      row.hidden = !named || Boolean(check && !row.dataset.failed.split(" ").includes(check));
    }
    const shown = rows.filter((row) => !row.hidden).length;
    document.getElementById("shown").textContent = shown < rows.length ? `${shown} of ${rows.length} shown` : "";
  };
  search.hidden = false;
  search.oninput = filter;
  for (const fault of faults) {
    fault.onclick = () => {
      for (const other of faults) other.ariaPressed = other === fault && fault.ariaPressed !== "true";
      filter();
    };
  }
}
