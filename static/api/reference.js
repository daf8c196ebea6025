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

window.SwaggerUIBundle({
  domNode: holder,
  url: holder.dataset.url,
  validatorUrl: null, // It would ask another host.
  defaultModelsExpandDepth: -1,
  syntaxHighlight: false,
  tryItOutEnabled: true,
  plugins: [() => ({ components: { InfoContainer: () => null } })],
});
