// Copies one part of the SQL, or all of them in their order.
for (const button of document.querySelectorAll("button.copy")) {
  const label = button.textContent;
  button.onclick = async () => {
    const parts = [...(button.closest("details") ?? document).querySelectorAll("pre")];
    try {
      await navigator.clipboard.writeText(parts.map((part) => part.textContent).join("\n\n"));
      button.textContent = words.copied;
    } catch {
      button.textContent = words.not_copied;
    }
  };
  button.onblur = () => (button.textContent = label);
}
