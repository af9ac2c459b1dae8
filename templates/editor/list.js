// The box above the list ticks every item on the page.

const tickAll = document.querySelector("#tick-all");
if (tickAll instanceof HTMLInputElement) {
  tickAll.addEventListener("change", () => {
    for (const box of document.querySelectorAll('input[name="item"]')) {
      if (box instanceof HTMLInputElement) box.checked = tickAll.checked;
    }
  });
}
