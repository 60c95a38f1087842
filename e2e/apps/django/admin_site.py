"""Django's admin in one file. The user `admin` has the password in DJANGO_SUPERUSER_PASSWORD."""

import django
from django.core.management import call_command
from django.utils.functional import SimpleLazyObject

SECRET_KEY = "only for tests"
ALLOWED_HOSTS = ["*"]
ROOT_URLCONF = "admin_site"
STATIC_URL = "static/"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "/tmp/db.sqlite3"}}
INSTALLED_APPS = [f"django.contrib.{app}" for app in "admin auth contenttypes sessions messages staticfiles".split()]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
PROCESSORS = [
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": PROCESSORS},
    }
]


def urls():
    from django.contrib import admin
    from django.urls import path

    return [path("admin/", admin.site.urls)]


# The admin cannot be imported while these settings are being read.
urlpatterns = SimpleLazyObject(urls)

if __name__ == "__main__":
    django.setup()
    call_command("migrate", verbosity=0)
    call_command("createsuperuser", interactive=False, username="admin", email="admin@example.com")
    call_command("runserver", "0.0.0.0:8000", use_reloader=False, insecure_serving=True)
