// Swagger UI, as django-ninja ships it, under the page's own heading and in the page's theme.
const holder = document.getElementById("reference");
const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function followTheme() {
  const { theme } = root.dataset;
  root.classList.toggle("dark-mode", theme ? theme === "dark" : prefersDark.matches);
}

followTheme();
prefersDark.addEventListener("change", followTheme);
new MutationObserver(followTheme).observe(root, { attributeFilter: ["data-theme"] });

// Its copy buttons have no name, and its scrolling examples take no focus.
new MutationObserver(() => {
  for (const button of holder.querySelectorAll(".copy-to-clipboard > button")) button.ariaLabel = "Copy";
  for (const example of holder.querySelectorAll("pre")) example.tabIndex = 0;
}).observe(holder, { childList: true, subtree: true });

window.SwaggerUIBundle({
  domNode: holder,
  url: holder.dataset.url,
  validatorUrl: null, // It would ask another host.
  defaultModelsExpandDepth: -1,
  syntaxHighlight: false,
  tryItOutEnabled: true,
  plugins: [() => ({ components: { InfoContainer: () => null } })],
});
