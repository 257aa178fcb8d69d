"""Django's settings. What a host may change comes from the environment: see docs/hosting.md."""

from pathlib import Path
from typing import Any

import django_stubs_ext

from config.common import languages, network, redis_url
from config.hosting import assets, environment

django_stubs_ext.monkeypatch()

CONFIG_DIR = Path(__file__).resolve().parent
# A wheel carries `locale`, `seeds` and `templates` in this package; a checkout has them beside it.
RESOURCE_DIR = CONFIG_DIR if (CONFIG_DIR / "seeds").is_dir() else CONFIG_DIR.parent
SEEDS_DIR = RESOURCE_DIR / "seeds"
DATA_DIR = environment.data_dir()

DEBUG = environment.switch("TERCET_DEBUG", default=False)
SECRET_KEY = environment.secret_key(DATA_DIR)
RATE_LIMITS = environment.switch("TERCET_RATE_LIMITS", default=True)
SIGNUP_OPEN = environment.switch("TERCET_SIGNUP", default=True)
GUESTS_WELCOME = environment.switch("TERCET_GUESTS", default=True)
CHAT = environment.one_of("TERCET_CHAT", "on", "presets", "off")
CLASSES = environment.one_of("TERCET_CLASSES", "on", "staff")
MIN_SET_MS = environment.whole_number("TERCET_MIN_SET_MS", default=700)
LAG_MS = environment.milliseconds("TERCET_LAG_MS", default=250, most=2000)
ARRIVAL_MS = environment.milliseconds("TERCET_ARRIVAL_MS", default=50, most=1000)
ARENA = environment.weekly_time("TERCET_ARENA")
ARENA_MINUTES = environment.minutes("TERCET_ARENA_MINUTES", default=45)
CONTACT = environment.contact()
METRICS_TOKEN = environment.metrics_token()

INSTALLED_APPS = [
    "config",
    "config.common",
    "config.hosting",  # Before Django's apps, so that its `runserver` replaces theirs.
    # From the lowest layer up, which is also the order in which their receivers run.
    "accounts",
    "accounts.social",
    "accounts.chat",
    "games",
    "games.previews",
    "games.catalogue",
    "games.play",
    "games.records",
    "games.daily",
    "games.ratings",
    "games.history",
    "games.fair_play",
    "games.learn",
    "games.matchmaking",
    "games.offline",
    "tournaments",
    "tournaments.clubs",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "corsheaders",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "servestatic",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "config.common.metrics.TimingMiddleware",
    "config.hosting.turns.TakeTurnsMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.language.PreferredLanguageMiddleware",
    "accounts.private_site.PrivateSiteMiddleware",
    "accounts.visitors.VisitorMiddleware",
    "accounts.guard.GuardMiddleware",
    "config.common.errors.ErrorPageMiddleware",
]

# What follows from a game, in order, in the transaction of its last move. See games.play.aftermath.
AFTER_A_GAME = [
    "games.daily.attempts.record",  # The day's ranking, and streaks.
    "games.ratings.ledger.rate_ended",
    "games.history.results.record",  # Each player's result, and bests.
    "games.fair_play.timing.note",
    "games.matchmaking.no_shows.void",  # After the results, which it marks too.
    "tournaments.results.record_games",  # The table's scores. Celery then moves the event on.
]
# What is worked out again when a moderator voids or clears a game.
AFTER_A_CORRECTION = [
    "games.daily.attempts.correct",
    "games.ratings.ledger.rate_corrected",
    "games.history.results.correct",
]

# By their URLs' names, the only pages under /accounts/ that a pupil has. See accounts.guard.
PUPILS_ACCOUNT_PAGES = [
    *("account", "account_login", "account_logout"),
    *("change_language", "change_privacy", "download_data", "notices"),
]
# Other pages that a pupil does not have: they list strangers, lead to them, or take free text.
CLOSED_TO_PUPILS = [
    *("lobby", "rankings", "solo_rankings", "team_rankings", "daily_month"),
    *("play_rated", "join_queue"),
    *("designer", "designer_preview", "copy_ruleset", "edit_ruleset", "upload_ruleset"),
    *("report_player", "report_message", "new_event"),
    *("clubs", "new_club", "club_invitation", "sitemap"),
]

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [RESOURCE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["config.common.templatetags.loops"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.visitors.visitor_context",
            ],
        },
    },
]

USE_I18N = True
LOCALE_PATHS = [RESOURCE_DIR / "locale"]
LANGUAGES = languages.find_languages(LOCALE_PATHS[0])
LANGUAGE_CODE = environment.language([code for code, _name in LANGUAGES])
FORMAT_MODULE_PATH = "config.common.formats"
TIME_ZONE = environment.time_zone()

# Services

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = environment.redis_url()
CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "config.realtime.layer.LocalChannelLayer"}}
CACHES: dict[str, Any] = {
    # Large, so that a crowd logging in does not push anybody's lockout out of the cache.
    "default": {"BACKEND": "config.common.caches.ProcessCache", "OPTIONS": {"MAX_ENTRIES": 20_000}},
    # For results that are slow to work out, and that workers need not share.
    "local": {"BACKEND": "config.common.caches.ProcessCache", "LOCATION": "local"},
    # For `{% cache %}`: parts of a page that follow from their key alone, and so never expire.
    "template_fragments": {
        "BACKEND": "django.core.cache.backends."
        + ("dummy.DummyCache" if DEBUG else "locmem.LocMemCache"),
        "LOCATION": "fragments",
    },
}
CELERY_BROKER_URL = "memory://localhost"
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = {"polling_interval": 0.05}
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "config.realtime.relay.RelayedChannelLayer",
        "CONFIG": {"url": REDIS_URL},
    }
    CACHES["default"] |= {
        "BACKEND": "config.common.caches.SiteCache",
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": "tercet",
        # Skips what release 0.1.0 left in Redis, which lacks the date that SiteCache reads.
        "VERSION": 2,
    }
    CELERY_BROKER_URL = redis_url.broker_url(REDIS_URL)
    CELERY_BROKER_USE_SSL = redis_url.broker_tls(REDIS_URL)
    CELERY_BROKER_TRANSPORT_OPTIONS = {"global_keyprefix": "tercet:", "socket_timeout": 5}

CELERY_BROKER_CONNECTION_MAX_RETRIES = None
if DATABASES["default"]["ENGINE"] == "config.hosting.sqlite":
    # A new connection reads the whole schema, which costs more than most tasks. It cannot drop.
    CELERY_DB_REUSE_MAX = 1000
CELERY_TASK_IGNORE_RESULT = True
CELERY_RESULT_EXPIRES = None
# In the site's own zone, the hour that repeats in autumn could make new tasks look expired.
CELERY_TIMEZONE = "UTC"
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_BEAT_SCHEDULER = "config.hosting.scheduler:IntervalScheduler"
CELERY_BEAT_SCHEDULE = {
    # A run that has waited until the next one is due has nothing left to do.
    task: {"task": task, "schedule": seconds, "options": {"expires": max(5, seconds)}}
    for task, seconds in {
        "accounts.chat.tasks.clear_old_chat": 3600,
        "accounts.mail.send_waiting_mail": 60,
        "accounts.tasks.clear_old_guests": 6 * 3600,
        "config.hosting.tasks.heartbeat": 2,
        "games.daily.tasks.keep_the_calendar": 60,
        "games.fair_play.tasks.look_for_suspicions": 30,
        "games.learn.tasks.study_new_games": 5,
        "games.matchmaking.tasks.clear_old_challenges": 6 * 3600,
        "games.matchmaking.tasks.pair_the_queue": 1,
        "games.ratings.tasks.replay_ladders": 1,
        "games.tasks.clear_unused_rooms": 6 * 3600,
        "tournaments.clubs.tasks.end_forgotten_lessons": 60,
        "tournaments.clubs.tasks.erase_deleted_classes": 3,
        "tournaments.clubs.tasks.study_pupils_games": 20,
        "tournaments.tasks.advance_events": 1,
        "tournaments.tasks.repeat_events": 3,
    }.items()
}

# Addresses and security

_public_url = environment.public_url()
PUBLIC_URL = _public_url.geturl() if _public_url else ""
ALLOWED_HOSTS = network.own_hosts()
if _public_url:
    ALLOWED_HOSTS.append(network.url_host(_public_url.hostname or ""))
elif not environment.mail_server():
    # Not with mail: a reset link names the request's host, which an attacker could choose.
    ALLOWED_HOSTS += network.ANY_IPV4_ADDRESS
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
TRUSTED_PROXIES = environment.trusted_proxies()
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if SESSION_COOKIE_SECURE else 0
# Only a trusted proxy can say whether a request came over TLS.
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE and bool(TRUSTED_PROXIES)
SECURE_SSL_HOST = _public_url.netloc if _public_url else None
SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
# HSTS for subdomains, and preloading, are for the domain's owner to choose.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
if SESSION_COOKIE_SECURE and not SECURE_SSL_REDIRECT:
    # Without a trusted proxy Tercet cannot redirect to HTTPS, so the proxy has to.
    SILENCED_SYSTEM_CHECKS.append("security.W008")
# A guest has nothing but the cookie to find their games again.
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
# Over plain HTTP on a LAN, browsers ignore this header and complain about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None
# The largest form is a roster's preview, which carries a file of 1 MB as base64.
DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 1024 * 1024
# It also has up to two fields for each of 2,048 names, which say who is a member.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 4200
CSRF_FAILURE_VIEW = "config.common.errors.forbidden"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    },
}

# Mail

MAIL_SERVER = environment.mail_server()
EMAIL_BACKEND = "accounts.mail.OutboxBackend"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.mail_sender((_public_url and _public_url.hostname) or "localhost")

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.backends.NameOrEmailBackend"]
PASSWORD_HASHERS = ["accounts.hashers.ModestArgon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 7 * 24 * 3600
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.LoginForm",
    "signup": "accounts.forms.SignupForm",
    "add_email": "accounts.forms.AddEmailForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.forms.ChoosePasswordForm",
    "user_token": "accounts.forms.PasswordLinkForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_EMAIL_VERIFICATION = "optional" if MAIL_SERVER else "none"
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_METHODS = {"password", "mfa"}
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# Wide enough for a whole class behind one address.
ACCOUNT_RATE_LIMITS = RATE_LIMITS and {
    "signup": "120/m/ip",
    "login": "120/m/ip",
    "login_failed": "60/m/ip,10/5m/key",
    "reset_password": "60/m/ip,3/10m/key",
    "reset_password_from_key": "120/m/ip",
}
MFA_TOTP_ISSUER = "Tercet"
MFA_TOTP_TOLERANCE = 1
# Otherwise nobody with two-factor codes could ever add or change an address.
MFA_ALLOW_UNVERIFIED_EMAIL = True

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.api.authentication.BearerAuthentication",
        "accounts.api.authentication.BrowserAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["accounts.api.authentication.HasScope"],
    "DEFAULT_THROTTLE_CLASSES": ["config.common.api.policies.Throttle"],
    "DEFAULT_PAGINATION_CLASS": "config.common.api.policies.CursorPagination",
    "DEFAULT_PARSER_CLASSES": ["config.common.api.json.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["config.common.api.json.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "config.common.api.json.AlwaysJSON",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "config.common.api.schema.RouteSchema",
    "EXCEPTION_HANDLER": "config.common.api.errors.handle_exception",
    # Leaves times unformatted, for our JSONRenderer to write in UTC.
    "DATETIME_FORMAT": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Tercet",
    "VERSION": "1",
    "DESCRIPTION": (
        "Public things need no token. Make one on your account page, or with `POST guests/`. "
        "Times are in UTC, and durations end in `_ms`. Ignore fields that you do not know. "
        "Live play also has a WebSocket: see `docs/api.md` in Tercet's source."
    ),
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [
        "config.common.api.schema.add_shared_parts",
        "games.play.api.schemas.add_shapes",
    ],
}
# Other sites' pages may read public things, or use a token. Cookies never count for them.
CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = r"^/api/v1/"
CORS_ALLOW_METHODS = ["GET", "HEAD"]
CORS_ALLOW_HEADERS = ["authorization", "if-none-match"]
CORS_EXPOSE_HEADERS = ["etag", "retry-after"]

# Static files

FINGERPRINT = "dev" if DEBUG else assets.fingerprint(CONFIG_DIR.parent, *LOCALE_PATHS)
STRINGS_PATH = f"strings/{FINGERPRINT}/"
STATIC_URL = f"/static/{FINGERPRINT}/"
STATIC_ROOT = DATA_DIR / "static" / FINGERPRINT
STORAGES = {"staticfiles": {"BACKEND": "config.hosting.static_storage.Storage"}}
SERVESTATIC_MAX_AGE = 0 if DEBUG else 365 * 24 * 3600

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "config.hosting.logs.Formatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"aborted_requests": {"()": "config.hosting.logs.AbortedRequestFilter"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain"},
        "nowhere": {"class": "logging.NullHandler"},
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "asyncio": {"filters": ["aborted_requests"]},
        "django": {"handlers": [], "level": "WARNING"},
        # Leaves out 4xx answers, which are visitors' mistakes and nothing for the host to mend.
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"handlers": ["nowhere"], "propagate": False},
        "uvicorn.access": {"level": "INFO" if DEBUG else "WARNING"},
        "uvicorn.error": {"filters": ["aborted_requests"]},
    },
}
