// Numbers the lines of a file's text, and takes the cursor to the line of a problem.

const links = [...document.querySelectorAll("a")].filter((link) => link.dataset.line);

/**
 * @param {HTMLTextAreaElement} text
 * @param {HTMLElement} numbers
 */
function numberLines(text, numbers) {
  const count = text.value.split("\n").length;
  while (numbers.childElementCount > count) numbers.lastElementChild?.remove();
  for (let line = numbers.childElementCount + 1; line <= count; line += 1) {
    const number = document.createElement("div");
    number.textContent = String(line);
    number.classList.toggle("has-problem", links.some((link) => link.dataset.line === String(line)));
    numbers.append(number);
  }
}

/**
 * Nothing is selected, so that the next key cannot wipe out the line.
 * @param {HTMLTextAreaElement} text
 * @param {number} line counted from 1
 * @param {number} column counted from 1
 */
function goTo(text, line, column) {
  const linesBefore = text.value.split("\n").slice(0, line - 1);
  const place = linesBefore.reduce((length, before) => length + before.length + 1, column - 1);
  text.focus();
  text.setSelectionRange(place, place);
  text.scrollTop = line * parseFloat(getComputedStyle(text).lineHeight) - text.clientHeight / 2;
}

const text = document.getElementById("text");
const numbers = document.getElementById("line-numbers");
if (text instanceof HTMLTextAreaElement && numbers) {
  numberLines(text, numbers);
  text.addEventListener("input", () => numberLines(text, numbers));
  text.addEventListener("scroll", () => {
    numbers.scrollTop = text.scrollTop;
  });
  for (const link of links) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      goTo(text, Number(link.dataset.line), Number(link.dataset.column));
    });
  }
}
