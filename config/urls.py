from allauth.account.decorators import secure_admin_login
from django.conf import settings
from django.contrib import admin
from django.templatetags.static import static
from django.urls import include, path, re_path
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import RedirectView

from config.common import errors, scripts
from config.common.api import docs
from config.hosting import crawlers, last_version, monitoring, privacy

admin.site.site_header = admin.site.site_title = "Tercet"
# The admin uses the site's log-in page, and so gets its rate limits and two-factor codes.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

urlpatterns = [
    path("", include("games.urls")),
    path("", include("accounts.social.urls")),
    path("tournaments/", include("tournaments.urls")),
    path("", include("tournaments.site_urls")),
    path("", include("tournaments.clubs.urls")),
    path("accounts/", include("accounts.urls")),
    path("", include("accounts.chat.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", include("accounts.api.urls")),
    path("api/v1/", include("games.api_urls")),
    path("api/v1/", include("tournaments.api.urls")),
    path("api/v1/", include("tournaments.clubs.api.urls")),
    path("api/v1/schema/", docs.SchemaView.as_view(), name="schema"),
    path("api/v1/docs/", docs.browse, name="api_docs"),
    path("api/docs/", RedirectView.as_view(pattern_name="api_docs")),
    # Also keeps a POST without its closing slash from being redirected and losing its body.
    re_path(r"^api/", csrf_exempt(errors.no_such_route)),
    re_path(
        rf"^{settings.STRINGS_PATH}(?P<language>[a-z-]+)/(?P<name>[a-z0-9-]+\.js)$",
        scripts.strings,
        name="strings",
    ),
    # For pages that are older than the server.
    re_path(
        r"^static/(?P<version>[0-9a-f]{10})/js/(?P<name>[a-z0-9-]{1,50}\.js)$", last_version.script
    ),
    re_path(
        r"^strings/[0-9a-f]{10}/(?P<language>[a-z-]+)/(?P<name>[a-z0-9-]+\.js)$", scripts.strings
    ),
    path("favicon.ico", RedirectView.as_view(url=static("icon.svg"))),
    path("privacy/", privacy.page, name="privacy"),
    path("robots.txt", crawlers.robots),
    path("sitemap.xml", crawlers.sitemap, name="sitemap"),
    path("healthz", monitoring.healthz),
    path("metrics", monitoring.metrics),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
