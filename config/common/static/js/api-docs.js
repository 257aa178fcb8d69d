// Swagger UI, on the site's own OpenAPI document.

const root = /** @type {HTMLElement} */ (document.getElementById("api"));
const page = document.documentElement;

/** @type {any} */ (window).SwaggerUIBundle({
  domNode: root,
  url: root.dataset.schema,
  deepLinking: true,
  // Of so many routes it draws only those in view, which a browser's search would miss.
  docExpansion: "none",
  defaultModelsExpandDepth: 0,
  // It would send the document's address to another site.
  validatorUrl: null,
  /** @param {{headers: Record<string, string>}} request Without a token, the cookie is used. */
  requestInterceptor: (request) => {
    request.headers["X-CSRFToken"] = root.dataset.csrf ?? "";
    return request;
  },
});

const followTheme = () => page.classList.toggle("dark-mode", page.dataset.theme === "dark");
document.addEventListener("palettechange", followTheme);
followTheme();
