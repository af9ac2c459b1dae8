// A result belongs to the answers that it was made from, so it is hidden when one of them changes.
document.querySelector(".add-questions")?.addEventListener("change", () => {
  document.querySelector("#result")?.setAttribute("hidden", "");
  document.querySelector("#show-result")?.classList.remove("secondary");
});
