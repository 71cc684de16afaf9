// The server hangs up on a body that is too large, which a browser reports only as a broken connection.
const chooser = document.querySelector("[data-most-bytes]");
chooser.addEventListener("change", () => {
  const bytes = [...chooser.files].reduce((sum, file) => sum + file.size, 0);
  chooser.setCustomValidity(bytes > Number(chooser.dataset.mostBytes) ? chooser.dataset.tooLarge : "");
  chooser.reportValidity();
});
